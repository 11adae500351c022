-- How far is the usual board, or another, from fair for each horse?
-- :board = board_03_06_08_11_14_17  the board's label, or its lanes
-- :scratches{0..10} = 4  how many horses are scratched
-- :scratch_by{any|dice|cards} = any  dice or cards; any takes dice, unless the catalog has only cards
WITH rules(scratch_by) AS MATERIALIZED (
    SELECT iif(:scratch_by = 'any', coalesce(max(scratch_by), 'dice'), :scratch_by)
    FROM horse_frontier
)
SELECT horse, steps, win, count(*) OVER () * win AS times_fair, 1 / win AS one_race_in
FROM rules, horse_odds(:board)
WHERE arg_scratches = :scratches AND arg_scratch_by = rules.scratch_by
ORDER BY horse
LIMIT -ludex_require(:board NOT LIKE 'board%!_k%' ESCAPE '!',
                     'give the label without the rules at its end; scratches and scratch_by set those')
