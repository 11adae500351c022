-- The SQL of the table ?1, if it has keys, checks, defaults or required columns.
SELECT sql
FROM sqlite_master
WHERE type = 'table' AND name = ?1 COLLATE NOCASE
  AND (EXISTS (SELECT 1 FROM pragma_table_xinfo(?1) WHERE pk OR "notnull" OR hidden OR dflt_value IS NOT NULL)
       OR EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin <> 'c')
       OR EXISTS (SELECT 1 FROM pragma_foreign_key_list(?1))
       OR replace(sql, ' (', '(') LIKE '% CHECK(%')
