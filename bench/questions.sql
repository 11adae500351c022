-- Ordinary questions, written as people write them, for the default catalog.

-- The favourite's chance on each board of the frontier.
SELECT label, (SELECT max(win) FROM horse_lanes l WHERE l.label = f.label AND l.scratches =
f.scratches) FROM horse_frontier f;

-- A named board's mean chance.
SELECT n.name, avg(win) FROM horse_named_boards n JOIN horse_lanes l USING (label, scratches) GROUP
BY 1;

-- A named board's unfairness, added over the rules.
SELECT n.name, sum(b.l2) FROM horse_named_boards n JOIN horse_boards b USING (label) GROUP BY 1;

-- Where each named board ranks.
SELECT name, 1 + (SELECT count(*) FROM horse_boards b WHERE b.scratches = n.scratches AND b.l2 <
n.l2) FROM horse_named_boards n;

-- Where one more step for horse 7 halves the unfairness.
SELECT a.label, b.label FROM horse_boards a JOIN horse_boards b ON b.scratches = a.scratches AND
b.steps_2 = a.steps_2 AND b.steps_3 = a.steps_3 AND b.steps_4 = a.steps_4 AND b.steps_5 = a.steps_5
AND b.steps_6 = a.steps_6 AND b.steps_7 = a.steps_7 + 1 WHERE a.scratches = 4 AND b.l2 < a.l2 / 2;

-- What scratching does to fairness, on average.
SELECT avg(a.l2 - b.l2) FROM horse_boards a JOIN horse_boards b USING (label) WHERE a.scratches = 4
AND b.scratches = 0;

-- A shortlist, looked up by id.
WITH mine AS MATERIALIZED (SELECT id FROM horse_boards WHERE rank_kl <= 500) SELECT mine.id, b.l2
FROM mine LEFT JOIN horse_boards b USING (id);

-- The fairest board for each length of lane 7.
SELECT * FROM (SELECT steps_7, label, rank() OVER (PARTITION BY steps_7 ORDER BY l2) r FROM
horse_boards WHERE scratches = 4) WHERE r = 1;

-- How many cubes are in some puzzle's label.
SELECT count(*) FROM cube_colorings c WHERE EXISTS (SELECT 1 FROM cube_members m JOIN cube_puzzles p
ON p.label = m.assembly WHERE m.cube = c.label);

-- Each puzzle's cubes.
SELECT p.label, (SELECT group_concat(cube) FROM cube_members m WHERE m.assembly = p.label) FROM
cube_puzzles p;

-- How often each cube is used.
SELECT c.label, count(m.cube) FROM cube_colorings c LEFT JOIN cube_members m ON m.cube = c.label
GROUP BY 1;

-- Each deck's highest symbol.
SELECT d.label, (SELECT max(symbol) FROM dobble_symbols s WHERE s.deck = d.label) FROM dobble_decks
d;

-- The pairs of cards that share a symbol.
SELECT count(*) FROM dobble_symbols a JOIN dobble_symbols b ON a.deck = b.deck AND a.symbol =
b.symbol AND a.card < b.card WHERE a.deck = 'deck_032';

-- The best-balanced die of each kind.
SELECT label FROM dice_markings d WHERE imbalance = (SELECT min(imbalance) FROM dice_markings e
WHERE e.solid = d.solid AND e.style = d.style);

-- The gap from each board to the next fairest.
SELECT a.label, b.l2 - a.l2 FROM horse_boards a JOIN horse_boards b ON b.scratches = a.scratches AND
b.rank_l2 = a.rank_l2 + 1 WHERE a.scratches = 4;
