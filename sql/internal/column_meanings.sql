SELECT column_name, description FROM catalog_column_rows WHERE view_name = ?1 COLLATE NOCASE
