-- The links that are stored for the family ?1, whether or not their targets are in the file.
SELECT position, view_name, column_name, target_view, target_column
FROM catalog_link_rows
WHERE family = ?1
ORDER BY position
