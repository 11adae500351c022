-- Which boards are fairest among those whose race takes at most so many rolls?
-- :rolls  the most rolls that a race may take on average
-- :scratches = 4  how many horses are scratched
-- :top = 5  how many boards to give
-- :scratch_by = any  dice or cards; any takes dice where the catalog has both
WITH rules(scratch_by) AS MATERIALIZED (
    SELECT scratch_by
    FROM (SELECT max(scratch_by) AS scratch_by FROM horse_frontier
          WHERE scratches = :scratches AND :scratch_by IN ('any', scratch_by))
    WHERE ludex_require(scratch_by NOT NULL, 'the catalog has no boards for ' || :scratches || ' scratches by '
                        || iif(:scratch_by = 'any', 'dice or cards', :scratch_by) || ', since it was generated with '
                        || (SELECT options FROM catalog_families WHERE family = 'horse'))
)
SELECT label, l2, min_win, max_win, expected_rolls
FROM horse_boards
WHERE scratches = :scratches AND scratch_by = (SELECT scratch_by FROM rules) AND expected_rolls <= :rolls
ORDER BY rank_l2
LIMIT :top * ludex_require(typeof(:rolls) <> 'text', 'rolls must be a number, not ' || :rolls)
           * ((SELECT scratch_by FROM rules) NOT NULL)
