-- The SQL of the tables and views whose names are LIKE ?1, with their indexes and triggers. If ?1 is
-- NULL, of all but ludex's private tables.
SELECT sql || ';'
FROM (SELECT * FROM sqlite_master UNION ALL SELECT * FROM sqlite_temp_master)
WHERE sql NOT NULL AND name NOT GLOB 'sqlite_*'
  AND (tbl_name LIKE ?1 OR ?1 IS NULL AND (type = 'view' OR name NOT IN (SELECT name FROM catalog_object_rows)))
