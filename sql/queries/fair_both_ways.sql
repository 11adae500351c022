-- Which boards are fair both with four scratches and with none?
-- :top = 5  how many boards to give
SELECT label, max(l2_k0, l2_k4) AS worse_l2, rank_l2_k0, rank_l2_k4, rolls_k0, rolls_k4
FROM horse_comparison
ORDER BY worse_l2
LIMIT :top * ludex_require(EXISTS (SELECT 1 FROM horse_comparison),
                           'the catalog needs boards for both 0 and 4 scratches')
