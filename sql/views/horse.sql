-- Each view reads its table under the view's own name, so that a query plan names the view.
-- horse_boards, horse_lanes and horse_comparison have their order from schema/horse.sql.

CREATE VIEW horse_boards ( -- Every symmetric horse-race board, rated under each number of scratches
    id,             -- The label and the rules, as in board_03_06_08_11_14_17_k4; no two rows share one
    label,          -- board_ and the steps of lanes 2 to 7; lanes 8 to 12 mirror them
    scratches,      -- How many horses are scratched before the race
    scratch_by,     -- dice if the first totals rolled are scratched, cards if every set is equally likely
    steps_2,        -- Steps to win for horses 2 and 12: one more than the holes between start and finish
    steps_3,        -- Steps to win for horses 3 and 11
    steps_4,        -- Steps to win for horses 4 and 10
    steps_5,        -- Steps to win for horses 5 and 9
    steps_6,        -- Steps to win for horses 6 and 8
    steps_7,        -- Steps to win for horse 7
    total_steps,    -- The steps of all eleven lanes
    win_2,          -- The chance that horse 2 wins, and likewise horse 12
    win_3,          -- The chance that horse 3 wins, and likewise horse 11
    win_4,          -- The chance that horse 4 wins, and likewise horse 10
    win_5,          -- The chance that horse 5 wins, and likewise horse 9
    win_6,          -- The chance that horse 6 wins, and likewise horse 8
    win_7,          -- The chance that horse 7 wins
    min_win,        -- The least of the eleven chances; 1/11 = 0.0909 is fair
    max_win,        -- The greatest of the eleven chances
    l1,             -- Unfairness as the sum of |p - 1/11| over the eleven chances; 0 is fair
    l2,             -- Unfairness as the root of the sum of (p - 1/11)^2; lower is fairer
    kl,             -- Unfairness as the sum of p ln(11 p); lower is fairer
    rank_l1,        -- Its place by l1 among the boards under the same rules; 1 is fairest
    rank_l2,        -- Its place by l2
    rank_kl,        -- Its place by kl
    expected_moves, -- The mean number of rolls that move a horse
    expected_rolls, -- The mean number of rolls in the race, leaving out those that choose the scratches
    on_frontier     -- 1 if no board under the same rules is both fairer by l2 and quicker
) AS
SELECT id, label, scratches, scratch_by,
       steps_2, steps_3, steps_4, steps_5, steps_6, steps_7,
       CAST(2 * (steps_2 + steps_3 + steps_4 + steps_5 + steps_6) + steps_7 AS INTEGER),
       win_2, win_3, win_4, win_5, win_6, win_7,
       CAST(min(win_2, win_3, win_4, win_5, win_6, win_7) AS REAL),
       CAST(max(win_2, win_3, win_4, win_5, win_6, win_7) AS REAL),
       l1, l2, kl, rank_l1, rank_l2, rank_kl, expected_moves, expected_rolls, on_frontier
FROM horse_board_rows AS horse_boards;

CREATE VIEW horse_frontier -- The boards that no other beats in both fairness (l2) and rolls, quickest first
AS SELECT * FROM horse_boards WHERE on_frontier + 0 = 1 ORDER BY scratches, scratch_by DESC, expected_rolls, label;

CREATE VIEW horse_lanes ( -- The boards in long form: a row for each horse
    label,
    scratches,
    scratch_by,
    horse, -- The total that moves it, 2 to 12
    steps, -- The steps that it needs to win
    win    -- The chance that it wins
) AS
-- The cast keeps SQLite from looking horses up, which under an OR would change their order.
SELECT label, scratches, scratch_by, CAST(horse AS INTEGER),
       CAST(CASE abs(horse - 7) WHEN 5 THEN steps_2 WHEN 4 THEN steps_3 WHEN 3 THEN steps_4
                                WHEN 2 THEN steps_5 WHEN 1 THEN steps_6 ELSE steps_7 END AS INTEGER),
       CAST(CASE abs(horse - 7) WHEN 5 THEN win_2 WHEN 4 THEN win_3 WHEN 3 THEN win_4
                                WHEN 2 THEN win_5 WHEN 1 THEN win_6 ELSE win_7 END AS REAL)
FROM horse_board_rows AS horse_lanes
CROSS JOIN horse_number_rows;

CREATE VIEW horse_comparison ( -- Each board with no scratches beside the same board with four
    label,
    scratch_by,
    total_steps,
    l1_k0,      -- l1 with no scratches
    l1_k4,      -- l1 with four scratches
    rank_l1_k0, -- Its place by l1 with no scratches
    rank_l1_k4, -- Its place by l1 with four scratches
    l2_k0,      -- l2 with no scratches
    l2_k4,      -- l2 with four scratches
    rank_l2_k0, -- Its place by l2 with no scratches
    rank_l2_k4, -- Its place by l2 with four scratches
    kl_k0,      -- kl with no scratches
    kl_k4,      -- kl with four scratches
    rank_kl_k0, -- Its place by kl with no scratches
    rank_kl_k4, -- Its place by kl with four scratches
    rolls_k0,   -- Expected rolls with no scratches
    rolls_k4    -- Expected rolls with four scratches
) AS
-- A join would say this in fewer words, but SQLite would then build it whole for every LEFT JOIN.
SELECT label, scratch_by, CAST(2 * (steps_2 + steps_3 + steps_4 + steps_5 + steps_6) + steps_7 AS INTEGER),
       (SELECT l1 FROM horse_board_rows WHERE place = horse_comparison.unscratched), l1,
       (SELECT rank_l1 FROM horse_board_rows WHERE place = horse_comparison.unscratched), rank_l1,
       (SELECT l2 FROM horse_board_rows WHERE place = horse_comparison.unscratched), l2,
       (SELECT rank_l2 FROM horse_board_rows WHERE place = horse_comparison.unscratched), rank_l2,
       (SELECT kl FROM horse_board_rows WHERE place = horse_comparison.unscratched), kl,
       (SELECT rank_kl FROM horse_board_rows WHERE place = horse_comparison.unscratched), rank_kl,
       (SELECT expected_rolls FROM horse_board_rows WHERE place = horse_comparison.unscratched), expected_rolls
FROM horse_board_rows AS horse_comparison
WHERE scratches = 4 AND unscratched IS NOT NULL;

CREATE VIEW horse_named_boards ( -- The boards that people build and sell, rated; ranks are NULL for one that horse_boards lacks
    name, -- A short name for it
    label,
    scratches,
    scratch_by,
    total_steps,
    min_win,
    max_win,
    l1,
    l2,
    kl,
    rank_l1,
    rank_l2,
    rank_kl,
    expected_moves,
    expected_rolls,
    note  -- Where it is met
) AS
SELECT n.name, n.label, n.scratches, n.scratch_by, n.total_steps, n.min_win, n.max_win, n.l1, n.l2, n.kl,
       b.rank_l1, b.rank_l2, b.rank_kl, n.expected_moves, n.expected_rolls, n.note
FROM horse_named_board_rows AS n
LEFT JOIN horse_board_rows AS b ON b.label = n.label AND b.scratches = n.scratches
                               AND b.scratch_by = n.scratch_by
ORDER BY n.place;

CREATE VIEW horse_scratch_sets ( -- The chance of each set of scratched horses
    scratches,
    scratch_by,
    horses,     -- The horses that are scratched, as a JSON array
    chance,     -- The chance that it is just these
    numerator,  -- That chance as a fraction in lowest terms; past 64 bits, its digits as text
    denominator -- The fraction's denominator
) AS
SELECT scratches, scratch_by, horses, chance, numerator, denominator
FROM horse_scratch_set_rows AS horse_scratch_sets
ORDER BY place;
