-- How many rows each view had when it was stored, unless its family has been stored again since.
SELECT view_name, row_count
FROM catalog_count_rows
JOIN catalog_family_rows USING (family, digest)
