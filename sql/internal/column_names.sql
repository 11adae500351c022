-- The columns of the view or table ?1, with their descriptions where it has them.
SELECT p.name, c.description
FROM pragma_table_info(?1) AS p
LEFT JOIN catalog_column_rows AS c ON c.view_name = ?1 COLLATE NOCASE AND c.column_name = p.name
