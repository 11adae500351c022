-- What has the name ?1: a table, a view or an index. Triggers have names of their own.
SELECT type FROM sqlite_master WHERE type <> 'trigger' AND name = ?1 COLLATE NOCASE
