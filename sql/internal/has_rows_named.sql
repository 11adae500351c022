-- Is there a table or view named ?1?
SELECT 1
FROM (SELECT type, name FROM sqlite_master UNION ALL SELECT type, name FROM sqlite_temp_master)
WHERE type IN ('table', 'view') AND name = ?1 COLLATE NOCASE
