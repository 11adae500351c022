-- An item for each row of the view, and one for their number.
SELECT iif((c.total_steps, l1_k0, l2_k0, kl_k0, rank_l1_k0, rank_l2_k0, rank_kl_k0, rolls_k0)
           = (k0.total_steps, k0.l1, k0.l2, k0.kl, k0.rank_l1, k0.rank_l2, k0.rank_kl, k0.expected_rolls)
           AND (l1_k4, l2_k4, kl_k4, rank_l1_k4, rank_l2_k4, rank_kl_k4, rolls_k4)
           = (k4.l1, k4.l2, k4.kl, k4.rank_l1, k4.rank_l2, k4.rank_kl, k4.expected_rolls),
           NULL, printf('%s is wrong or out of place', c.label))
FROM horse_comparison AS c
LEFT JOIN horse_boards AS k0 ON (k0.label, k0.scratches, k0.scratch_by) = (c.label, 0, c.scratch_by)
LEFT JOIN horse_boards AS k4 ON (k4.label, k4.scratches, k4.scratch_by) = (c.label, 4, c.scratch_by)
UNION ALL
SELECT CASE WHEN found < expected THEN 'rows are missing'
            WHEN found > expected THEN 'there are rows left over' END
FROM (SELECT count(*) AS found FROM horse_comparison),
     (SELECT count(*) AS expected FROM horse_boards
      WHERE scratches = 4 AND EXISTS (SELECT 1 FROM horse_boards WHERE scratches = 0));
