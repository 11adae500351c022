-- The objects that the family ?1 was stored with, its indexes first. Any other name is the user's.
SELECT name, kind
FROM catalog_object_rows
WHERE family = ?1 AND (name GLOB ?1 || '_*' OR name GLOB 'ludex_*')
ORDER BY kind <> 'index'
