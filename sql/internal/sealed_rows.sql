-- Everything about the family ?1 that its digest does not cover. Catalogs store the digest of these
-- rows as the family's seal, so this query is part of the file's format.
SELECT family, position, options, version, digest, definition, completeness, checked_against
FROM catalog_family_rows WHERE family = ?1
UNION ALL
SELECT o.family, o.position, o.kind, o.name, o.description, m.type, m.sql, NULL
FROM catalog_object_rows AS o LEFT JOIN sqlite_master AS m USING (name) WHERE o.family = ?1
UNION ALL
SELECT family, position, view_name, column_name, description, NULL, NULL, NULL
FROM catalog_column_rows WHERE family = ?1
UNION ALL
-- The catalog's own seal covers the list of families, so that none can vanish unnoticed.
SELECT family, seal, NULL, NULL, NULL, NULL, NULL, NULL
FROM catalog_family_rows WHERE ?1 = 'catalog' AND family <> ?1
