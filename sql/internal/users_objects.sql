-- The user's tables and views, stored or temporary, but for the one called ?1.
SELECT name, type = 'view'
FROM (SELECT type, name FROM sqlite_master UNION ALL SELECT type, name FROM sqlite_temp_master)
WHERE type IN ('table', 'view') AND name <> ?1 COLLATE NOCASE
  AND name NOT GLOB 'sqlite_*' AND name NOT IN (SELECT name FROM catalog_object_rows)
