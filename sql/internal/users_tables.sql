-- Every table, stored or temporary, that is neither ludex's nor SQLite's.
SELECT name
FROM (SELECT type, name FROM sqlite_master WHERE name NOT IN (SELECT name FROM catalog_object_rows)
      UNION ALL SELECT type, name FROM sqlite_temp_master)
WHERE type = 'table' AND name NOT GLOB 'sqlite_*'
