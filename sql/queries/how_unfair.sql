-- How far is the usual board, or another, from fair for each horse?
-- :board = board_03_06_08_11_14_17  the board's label
-- :scratches = 4  how many horses are scratched
-- :scratch_by = any  dice or cards; any takes dice where the catalog has both
WITH rules(scratch_by) AS MATERIALIZED (
    SELECT scratch_by
    FROM (SELECT max(scratch_by) AS scratch_by FROM horse_frontier
          WHERE scratches = :scratches AND :scratch_by IN ('any', scratch_by))
    WHERE ludex_require(scratch_by NOT NULL, 'the catalog has no boards for ' || :scratches || ' scratches by '
                        || iif(:scratch_by = 'any', 'dice or cards', :scratch_by) || ', since it was generated with '
                        || (SELECT options FROM catalog_families WHERE family = 'horse'))
)
SELECT horse, steps, win, 11 * win AS times_fair, 1 / win AS one_race_in
FROM horse_lanes
WHERE label = :board AND scratches = :scratches AND scratch_by = (SELECT scratch_by FROM rules)
LIMIT -ludex_require((SELECT scratch_by FROM rules) NOT NULL AND EXISTS (SELECT 1 FROM horse_boards WHERE label = :board),
    'no board has the label ' || quote(:board) ||
    iif(:board GLOB 'board_[0-9][0-9]_*', ' in a catalog generated with ' || (SELECT options FROM catalog_families WHERE family = 'horse') ||
                                          '; ludex horse odds takes any board',
        '; a label is written like board_03_06_08_11_14_17'))
