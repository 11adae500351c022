-- Which numberings of a die spread the high numbers most evenly?
-- :solid = d8  d4, d6, d8 or d12
-- :top = 10  how many dice to give
SELECT label, marks, imbalance, opposite_sum
FROM dice_markings
WHERE solid = :solid
  AND style = (SELECT min(style) FROM dice_markings WHERE solid = :solid AND style IN ('numbers', 'standard'))
ORDER BY imbalance, label
LIMIT :top * ludex_require(:solid IN (SELECT solid FROM dice_markings WHERE imbalance IS NOT NULL),
                           'the catalog has no numbered ' || :solid || '; ludex generate dice --extra adds solids and styles')
