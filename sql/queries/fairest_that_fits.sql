-- Which boards are fairest among those whose longest lane fits my plank?
-- :steps{0..}  the most steps that a lane may have: the holes between start and finish, plus one
-- :scratches{0..10} = 4  how many horses are scratched
-- :top{0..} = 5  how many boards to give
-- :scratch_by{any|dice|cards} = any  dice or cards; any takes dice, unless the catalog has only cards
WITH rules(scratch_by) AS MATERIALIZED (
    SELECT iif(:scratch_by = 'any', coalesce(max(scratch_by), 'dice'), :scratch_by)
    FROM horse_frontier
),
-- The catalog answers if it has lanes that long under these rules. Otherwise horse_design searches.
source(scratch_by, searches) AS MATERIALIZED (
    SELECT scratch_by, :steps > 0 AND NOT EXISTS (
               SELECT 1 FROM horse_boards
               WHERE label = printf('board_01_01_01_01_01_%02d', :steps)
                 AND scratches = :scratches AND scratch_by = rules.scratch_by)
    FROM rules
)
SELECT label, l2, min_win, max_win, total_steps, expected_rolls
FROM (
    SELECT label, l2, min_win, max_win, total_steps, expected_rolls, rank_l2 AS place
    FROM source CROSS JOIN horse_boards USING (scratch_by)
    WHERE NOT searches AND scratches = :scratches AND steps_7 <= :steps
    UNION ALL
    SELECT label, l2, min_win, max_win, total_steps, expected_rolls, found.rowid
    FROM source CROSS JOIN horse_design AS found
    WHERE searches AND arg_max_steps = min(:steps, 99) AND arg_top = max(1, min(:top, 10000))
      AND arg_scratches = :scratches AND arg_scratch_by = source.scratch_by
)
ORDER BY place, label
LIMIT :top * ludex_note(iif(:steps > 99, 'only lanes of up to 99 steps were tried, the longest that ludex rates', NULL))
           * ludex_note((SELECT 'a search gives at most 10,000 boards' FROM source WHERE searches AND :top > 10000))
