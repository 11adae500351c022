-- Which of the catalog's boards are fair both with four scratches and with none?
-- :top{0..} = 5  how many boards to give
-- :scratch_by{any|dice|cards} = any  dice or cards; any takes dice, unless the catalog has only cards
WITH rules(scratch_by) AS (
    SELECT max(scratch_by) FROM horse_frontier WHERE :scratch_by IN ('any', scratch_by)
)
SELECT label, max(l2_k0, l2_k4) AS worse_l2, rank_l2_k0, rank_l2_k4, rolls_k0, rolls_k4
FROM horse_comparison
WHERE scratch_by = (SELECT scratch_by FROM rules)
ORDER BY worse_l2
LIMIT :top * ludex_require(EXISTS (SELECT 1 FROM horse_comparison JOIN rules USING (scratch_by)),
    'the catalog needs boards for both 0 and 4 scratches' || iif(:scratch_by = 'any', '', ' by ' || :scratch_by)
    || ', and was generated with ' || (SELECT options FROM catalog_families WHERE family = 'horse')
    || '; ludex generate horse --scratch-by dice,cards stores them')
  * ludex_note('only the catalog''s boards were compared, with lanes of up to '
    || (SELECT max(steps_7) FROM horse_boards WHERE scratches = 4 AND scratch_by = (SELECT scratch_by FROM rules) AND steps_6 = 1)
    || ' steps; longer ones may be fairer, and ludex generate horse --max-steps N stores them')
