-- Which boards are fairest among those whose longest lane fits my plank?
-- :steps  the most steps that a lane may have: the holes between start and finish, plus one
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
SELECT label, l2, min_win, max_win, total_steps, expected_rolls
FROM horse_boards
WHERE scratches = :scratches AND scratch_by = (SELECT scratch_by FROM rules) AND steps_7 <= :steps
ORDER BY rank_l2
LIMIT :top * ludex_require(typeof(:steps) <> 'text', 'steps must be a number, not ' || :steps)
           * ((SELECT scratch_by FROM rules) NOT NULL)
