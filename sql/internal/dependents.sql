-- The indexes and triggers that would go with the table or view ?1 if it were dropped.
SELECT name, sql, type
FROM sqlite_master
WHERE type IN ('index', 'trigger') AND tbl_name = ?1 COLLATE NOCASE AND sql IS NOT NULL
