SELECT family, definition, completeness, checked_against,
       (SELECT group_concat(name, ', ')
        FROM (SELECT name FROM catalog_object_rows WHERE family = ?1 AND kind = 'view' ORDER BY position)
       ) AS views,
       options, version, digest
FROM catalog_families
WHERE family = ?1
