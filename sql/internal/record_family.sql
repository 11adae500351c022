INSERT OR REPLACE INTO catalog_family_rows
    (family, position, options, version, digest, definition, completeness, checked_against)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
