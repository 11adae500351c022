-- The views that foreign keys refer to: those of the table ?1, or any to the view ?1.
SELECT v.name
FROM sqlite_master AS t
JOIN pragma_foreign_key_list(t.name) AS k
JOIN sqlite_master AS v ON v.type = 'view' AND v.name = k."table" COLLATE NOCASE
WHERE t.type = 'table' AND ?1 COLLATE NOCASE IN (t.name, v.name)
