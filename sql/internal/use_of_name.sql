-- What has the name ?1, as a NameUse.
SELECT CASE type WHEN 'table' THEN 1 WHEN 'view' THEN 2 ELSE 3 END
FROM sqlite_master
WHERE type <> 'trigger' AND name = ?1 COLLATE NOCASE
