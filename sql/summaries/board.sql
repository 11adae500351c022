-- The title and opening sentences of a board's page; src/web/page_show.c says how they are run.
SELECT 'Board ' || group_concat(value, ', ') || iif(dice = '2d6', '', ' for ' || dice) AS title
FROM horse_rate(:label), json_each(steps);

SELECT printf('The “%s” board:%s', replace(name, '_', ' '),
              replace(replace(substr(label, length('board') + 1), '_0', '_'), '_', ' ')) AS title,
       note || '.' AS sentence
FROM horse_named_boards
WHERE label = (SELECT label FROM horse_rate(:label))
LIMIT 1;

-- Rules that are not given are those of the label.
WITH lanes AS MATERIALIZED (
    SELECT rated.scratches, rated.scratch_by, rated.expected_rolls, 100 * value AS percent,
           key + CAST(rated.dice AS INTEGER) AS horse
    FROM horse_rate(:label) AS own, horse_rate(:label) AS rated, json_each(rated.wins)
    WHERE rated.arg_scratches = coalesce(:scratches, own.scratches)
      AND rated.arg_scratch_by = coalesce(:scratch_by, own.scratch_by)
),
best AS (SELECT * FROM lanes ORDER BY round(percent, 9) DESC, horse LIMIT 1),
worst AS (SELECT * FROM lanes ORDER BY round(percent, 9), horse LIMIT 1)
SELECT printf('With %s, horse %d wins %.1f%% of the races and horse %d wins %.1f%%; %.1f%% each would be fair. '
              || 'A race takes about %.0f rolls.',
              iif(best.scratches = 0, 'no horse scratched', best.scratches || ' scratched by ' || best.scratch_by),
              best.horse, best.percent, worst.horse, worst.percent, 100.0 / (SELECT count(*) FROM lanes),
              best.expected_rolls) AS sentence
FROM best, worst;

WITH mine AS MATERIALIZED (
    SELECT rated.label, rated.scratches, rated.scratch_by, rated.l2
    FROM horse_rate(:label) AS own, horse_rate(:label) AS rated
    WHERE rated.arg_scratches = coalesce(:scratches, own.scratches)
      AND rated.arg_scratch_by = coalesce(:scratch_by, own.scratch_by) AND own.dice = '2d6'
),
rivals AS NOT MATERIALIZED (
    SELECT label, l2, rank_l2 FROM horse_boards
    WHERE scratches = (SELECT scratches FROM mine) AND scratch_by = (SELECT scratch_by FROM mine)
),
stored AS MATERIALIZED (SELECT rank_l2 FROM rivals WHERE label = (SELECT label FROM mine)),
placed(place, boards) AS MATERIALIZED (
    SELECT coalesce((SELECT rank_l2 FROM stored), (SELECT 1 + count(*) FROM rivals WHERE l2 < (SELECT l2 FROM mine))),
           (SELECT count(*) FROM rivals)
)
SELECT printf(iif(EXISTS (SELECT 1 FROM stored), 'For fairness it ranks %,d%s of %,d.',
                  'For fairness it would rank %,d%s among the %,d boards stored.'), place,
              iif(place % 100 / 10 = 1 OR place % 10 > 3, 'th', substr('thstndrd', place % 10 * 2 + 1, 2)),
              boards) AS sentence
FROM placed
WHERE boards > 0;
