SELECT description FROM catalog_column_rows WHERE view_name = ?1 COLLATE NOCASE AND column_name = ?2
