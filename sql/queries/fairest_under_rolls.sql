-- Which boards are fairest among those whose race takes at most so many rolls?
-- :rolls{0.0..}  the most rolls that a race may take on average
-- :scratches{0..10} = 4  how many horses are scratched
-- :top{0..} = 5  how many boards to give
-- :scratch_by{any|dice|cards} = any  dice or cards; any takes dice, unless the catalog has only cards
WITH rules(scratch_by) AS MATERIALIZED (
    SELECT iif(:scratch_by = 'any', coalesce(max(scratch_by), 'dice'), :scratch_by)
    FROM horse_frontier
)
SELECT label, l2, min_win, max_win, expected_rolls
FROM rules, horse_design
WHERE arg_max_steps = 99 AND arg_max_rolls = min(:rolls, 1e9) AND arg_top = max(1, min(:top, 10000))
  AND arg_scratches = :scratches AND arg_scratch_by = rules.scratch_by
LIMIT :top * ludex_note('lanes of up to 99 steps were tried, the longest that ludex rates')
           * ludex_note(iif(:top > 10000, 'a search gives at most 10,000 boards', NULL))
