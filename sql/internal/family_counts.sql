-- Each view of the family ?1, with the count that is stored for it; NULL if there is none.
SELECT o.name, c.row_count
FROM catalog_object_rows AS o
JOIN catalog_family_rows AS f USING (family)
LEFT JOIN catalog_count_rows AS c ON c.view_name = o.name AND c.family = f.family AND c.digest = f.digest
WHERE o.family = ?1 AND o.kind = 'view'
ORDER BY o.position
