-- The views that the foreign keys of the table ?1 refer to.
SELECT m.name
FROM pragma_foreign_key_list(?1) AS k
JOIN sqlite_master AS m ON m.type = 'view' AND m.name = k."table" COLLATE NOCASE
