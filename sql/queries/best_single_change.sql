-- Which change to one pair of lanes, to any length up to 99, makes my board fairest?
-- :board = board_03_06_08_11_14_17  the board's label, or its lanes
-- :scratches{0..10} = 4  how many horses are scratched
-- :top{0..} = 5  how many boards to give
-- :scratch_by{any|dice|cards} = any  dice or cards; any takes dice, unless the catalog has only cards
WITH rules(scratch_by) AS MATERIALIZED (
    SELECT iif(:scratch_by = 'any', coalesce(max(scratch_by), 'dice'), :scratch_by)
    FROM horse_frontier
),
old AS MATERIALIZED (
    SELECT dice, scratches, rated.scratch_by, steps, l2, json_array_length(steps) - 1 AS last_lane
    FROM rules, horse_rate(:board) AS rated
    WHERE arg_scratches = :scratches AND arg_scratch_by = rules.scratch_by
),
changes(steps) AS MATERIALIZED (
    SELECT json_set(steps, '$[' || lane.value || ']', length.value, '$[' || (last_lane - lane.value) || ']', length.value)
    FROM old, generate_series(0, last_lane / 2) AS lane, generate_series(1, 99) AS length
)
SELECT new.label, new.l2, old.l2 AS l2_before, new.min_win, new.max_win, new.expected_rolls
FROM old CROSS JOIN changes CROSS JOIN horse_rate(changes.steps) AS new
WHERE arg_dice = old.dice AND arg_scratches = old.scratches AND arg_scratch_by = old.scratch_by
  AND new.l2 < old.l2 - 1e-14 -- closer values are tied
ORDER BY new.l2, new.label
LIMIT :top * ludex_require(:board NOT LIKE 'board%!_k%' ESCAPE '!',
                           'give the label without the rules at its end; scratches and scratch_by set those')
