-- The view pairs each board with the same eleven horses, so the first 200 boards stand for all.
WITH horses (horse) AS (VALUES (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12)),
boards AS (SELECT row_number() OVER () AS place, * FROM (SELECT * FROM horse_boards LIMIT 200)),
lanes AS (SELECT row_number() OVER () AS place, * FROM (SELECT * FROM horse_lanes LIMIT 200 * 11))
SELECT iif((l.label, l.scratches, l.scratch_by, l.horse) = (b.label, b.scratches, b.scratch_by, h.horse)
           AND CASE min(h.horse, 14 - h.horse)
                   WHEN 2 THEN (l.steps, l.win) = (steps_2, win_2)
                   WHEN 3 THEN (l.steps, l.win) = (steps_3, win_3)
                   WHEN 4 THEN (l.steps, l.win) = (steps_4, win_4)
                   WHEN 5 THEN (l.steps, l.win) = (steps_5, win_5)
                   WHEN 6 THEN (l.steps, l.win) = (steps_6, win_6)
                   WHEN 7 THEN (l.steps, l.win) = (steps_7, win_7)
               END,
           NULL, printf('horse %d of %s is missing or wrong', h.horse, b.label))
FROM boards AS b
CROSS JOIN horses AS h
LEFT JOIN lanes AS l ON l.place = 11 * (b.place - 1) + h.horse - 1;
