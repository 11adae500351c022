-- The user's stored tables and views, but for the one called ?1.
SELECT name, type = 'view'
FROM sqlite_master
WHERE type IN ('table', 'view') AND name <> ?1 COLLATE NOCASE
  AND name NOT GLOB 'sqlite_*' AND name NOT IN (SELECT name FROM catalog_object_rows)
