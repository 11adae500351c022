#include "ludex/query/vocabulary.h"

#include "ludex/catalog/families.h"
#include "ludex/catalog/install.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"

bool vocabulary_open(Catalog *catalog, Error *error) {
    if (catalog_open(catalog, ACCESS_READ, error)) return true;
    if (!catalog_open(catalog, ACCESS_SCRATCH, error)) return false;
    for (size_t i = 0; families[i]; i++)
        if (!install_without_rows(catalog, families[i], error)) return false;
    return true;
}

Cursor *vocabulary_views(Catalog *catalog, bool only_the_users, Error *error) {
    Buffer sql = {0};
    buffer_printf(&sql, "SELECT name, description FROM (%s) WHERE family IS NULL OR NOT ?1",
                  internal_sql("public_names"));
    Cursor *rows =
        catalog_select(catalog, buffer_text(&sql), VALUES(cell_integer(only_the_users)), error);
    buffer_free(&sql);
    return rows;
}

Cursor *vocabulary_columns(Catalog *catalog, const char *view, Error *error) {
    return catalog_select(catalog, internal_sql("column_names"), VALUES(cell_text(view)), error);
}

Cursor *vocabulary_labels(Catalog *catalog, const Mention *mention, const char *start,
                          Error *error) {
    Buffer sql = {0};
    buffer_printf(&sql, "WITH labels (label) AS (SELECT %s FROM %s)\n%s", mention->column,
                  mention->view, internal_sql("label_starts"));
    Cursor *rows = catalog_select(catalog, buffer_text(&sql), VALUES(cell_text(start)), error);
    buffer_free(&sql);
    return rows;
}
