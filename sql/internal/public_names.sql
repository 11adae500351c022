-- What a user may query: the public views in their order, then the user's own tables and views.
-- A full-text table or an R-tree keeps its data in shadow tables, which are SQLite's.
WITH shadows AS (SELECT name FROM pragma_table_list WHERE type = 'shadow')
SELECT name, family, description
FROM (
    SELECT o.name, o.family, o.description, f.position = 0 AS part, f.position, o.position AS place
    FROM catalog_object_rows AS o
    JOIN catalog_family_rows AS f USING (family)
    WHERE o.kind = 'view'
    UNION ALL
    SELECT name, NULL, 'Your own ' || type, 2, 0, lower(name)
    FROM sqlite_master
    WHERE type IN ('table', 'view')
      AND name NOT LIKE 'sqlite\_%' ESCAPE '\'
      AND name NOT IN (SELECT name FROM catalog_object_rows)
      AND name NOT IN (SELECT name FROM shadows)
    UNION ALL
    SELECT name, NULL, 'A temporary ' || type, 3, 0, lower(name)
    FROM sqlite_temp_master
    WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\'
      AND name NOT IN (SELECT name FROM shadows)
)
ORDER BY part, position, place
