CREATE VIEW catalog_families ( -- The families in this file: how each was made and how it is checked
    family,         -- The family's name, with which the names of its views start
    options,        -- The options that it was generated with, defaults included
    version,        -- The version of its generator; it rises when the same options give other rows
    digest,         -- A 64-bit checksum of all its rows, which the same options give again on the same machine
    definition,     -- What its objects are
    completeness,   -- Which of them the file holds
    checked_against -- The independent methods that ludex verify uses on it
) AS
SELECT family, options, version, digest, definition, completeness, checked_against
FROM catalog_family_rows
WHERE family <> 'catalog'
ORDER BY position;

CREATE VIEW catalog_views ( -- The public views in this file
    view_name,  -- The view's name
    family,     -- The family that it belongs to, or catalog
    description -- What it holds
) AS
SELECT o.name, o.family, o.description
FROM catalog_object_rows AS o
JOIN catalog_family_rows AS f USING (family)
WHERE o.kind = 'view'
ORDER BY f.position = 0, f.position, o.position;

CREATE VIEW catalog_columns ( -- What every column of every public view means
    view_name,
    column_name, -- The column's name
    description  -- What it means
) AS
SELECT c.view_name, c.column_name, c.description
FROM catalog_column_rows AS c
JOIN catalog_object_rows AS o ON o.name = c.view_name
JOIN catalog_family_rows AS f ON f.family = c.family
ORDER BY f.position = 0, f.position, o.position, c.position;

CREATE VIEW catalog_links ( -- How the views join. Rows with the same two views go together, unless they have the same target column
    view_name,
    column_name,
    target_view,  -- The view that it joins
    target_column -- The column there that has the same values
) AS
SELECT l.view_name, l.column_name, l.target_view, l.target_column
FROM catalog_link_rows AS l
JOIN catalog_family_rows AS f USING (family)
WHERE l.target_view IN (SELECT name FROM catalog_object_rows)
ORDER BY f.position = 0, f.position, l.position;
