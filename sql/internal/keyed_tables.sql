-- The tables of the family ?1 that have foreign keys. Any name of another form is the user's.
SELECT name
FROM catalog_object_rows AS o
WHERE family = ?1 AND kind = 'table' AND (name GLOB ?1 || '_*' OR name GLOB 'ludex_*')
  AND EXISTS (SELECT 1 FROM pragma_foreign_key_list(o.name))
ORDER BY position
