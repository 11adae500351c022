-- Which change to one pair of lanes makes my board fairest?
-- :board = board_03_06_08_11_14_17  the board's label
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
SELECT new.label, new.l2, old.l2 AS l2_before, new.min_win, new.max_win, new.expected_rolls
FROM horse_boards AS old
CROSS JOIN horse_boards AS new
WHERE old.label = :board AND old.scratches = :scratches AND old.scratch_by = (SELECT scratch_by FROM rules)
  AND new.scratches = :scratches AND new.scratch_by = old.scratch_by AND new.rank_l2 < old.rank_l2
  AND (new.steps_2 <> old.steps_2) + (new.steps_3 <> old.steps_3) + (new.steps_4 <> old.steps_4)
    + (new.steps_5 <> old.steps_5) + (new.steps_6 <> old.steps_6) + (new.steps_7 <> old.steps_7) = 1
ORDER BY new.rank_l2
LIMIT :top * ludex_require((SELECT scratch_by FROM rules) NOT NULL AND EXISTS (SELECT 1 FROM horse_boards WHERE label = :board),
    'no board has the label ' || quote(:board) ||
    iif(:board GLOB 'board_[0-9][0-9]_*', ' in a catalog generated with ' || (SELECT options FROM catalog_families WHERE family = 'horse') ||
                                          '; ludex horse odds takes any board',
        '; a label is written like board_03_06_08_11_14_17'))
