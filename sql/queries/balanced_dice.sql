-- Which numberings of a die spread the high numbers most evenly?
-- :solid{d4|d6|d8|d10|d12|d20} = d8  d4, d6, d8 or d12
-- :top{0..} = 10  how many dice to give
WITH widest(style) AS (
    SELECT min(style) FROM dice_markings WHERE solid = :solid AND style IN ('numbers', 'standard')
)
SELECT label, marks, imbalance, opposite_sum
FROM dice_markings
WHERE solid = :solid AND style = (SELECT style FROM widest)
ORDER BY imbalance, label
LIMIT :top * ludex_require((SELECT style FROM widest) NOT NULL,
                 'the catalog has no numbered ' || :solid || '; ludex dice design --solid ' || :solid || ' finds the best')
           * ludex_note((SELECT 'only standard dice were compared, whose opposite faces have the same sum'
                         FROM widest WHERE style = 'standard'))
