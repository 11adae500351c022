-- How many dice are there of each solid and style in the catalog, by Burnside's lemma and by listing them?
SELECT solid, style, sum(rotations * fixed) / sum(rotations) AS by_burnside,
       listed, mirrors_joined
FROM dice_burnside
JOIN (
    SELECT solid, style, count(*) AS listed, count(*) - sum(chiral) / 2 AS mirrors_joined
    FROM dice_markings GROUP BY solid, style
) USING (solid, style)
GROUP BY solid, style
ORDER BY substr(solid, 2) + 0, style
