#include "ludex/catalog/install.h"

#include "ludex/catalog/schema.h"
#include "ludex/catalog/statement.h"

static bool record_columns(Catalog *catalog, Cell family, const Schema *schema,
                           const SchemaObject *view, Error *error) {
    static const char sql[] = "INSERT INTO catalog_column_rows VALUES (?1, ?2, ?3, ?4, ?5)";
    AUTO(cursor_release) Cursor *shape = catalog_select_all(catalog, view->name, error);
    if (!shape) return false;
    for (size_t i = 0; i < shape->width; i++) {
        const char *column = shape->columns[i].name;
        const Values row =
            VALUES(family, cell_text(view->name), cell_integer((int64_t)i + 1), cell_text(column),
                   cell_span(schema_describe(schema, view, column)));
        if (!catalog_run(catalog, sql, row, error)) return false;
    }
    return true;
}

static bool record_count(Catalog *catalog, Cell family, const char *view, const char *digest,
                         Error *error) {
    int64_t rows = 0;
    if (!catalog_count(catalog, view, &rows, error)) return false;
    const Values row = VALUES(family, cell_text(view), cell_text(digest), cell_integer(rows));
    return catalog_run(catalog, "INSERT INTO catalog_count_rows VALUES (?1, ?2, ?3, ?4)", row,
                       error);
}

static bool record_objects(Catalog *catalog, const Family *family, const char *digest,
                           Error *error) {
    static const char sql[] = "INSERT INTO catalog_object_rows VALUES (?1, ?2, ?3, ?4, ?5)";
    const Schema schema = schema_of(family->name);
    const Cell name = cell_text(family->name);
    for (size_t i = 0; i < schema.count; i++) {
        const SchemaObject *object = &schema.objects[i];
        const Values row =
            VALUES(name, cell_integer((int64_t)i + 1), cell_text(object_kind_names[object->kind]),
                   cell_text(object->name), cell_span(object->description));
        if (!catalog_run(catalog, sql, row, error)) return false;
        if (object->kind != OBJECT_VIEW) continue;
        if (!record_columns(catalog, name, &schema, object, error)) return false;
        if (family == &self_family) continue; /* its views are short, and grow with each family */
        if (!record_count(catalog, name, object->name, digest, error)) return false;
    }
    return true;
}

static bool record_links(Catalog *catalog, const Family *family, Error *error) {
    static const char sql[] = "INSERT INTO catalog_link_rows VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
    for (const Link *link = family->links; link && link->view; link++) {
        const Values row = VALUES(cell_text(family->name), cell_integer(link - family->links + 1),
                                  cell_text(link->view), cell_text(link->column),
                                  cell_text(link->target_view), cell_text(link->target_column));
        if (!catalog_run(catalog, sql, row, error)) return false;
    }
    return true;
}

static bool forget_family(Catalog *catalog, Cell family, Error *error) {
    static const char *const statements[] = {"DELETE FROM catalog_count_rows WHERE family = ?1",
                                             "DELETE FROM catalog_link_rows WHERE family = ?1",
                                             "DELETE FROM catalog_column_rows WHERE family = ?1",
                                             "DELETE FROM catalog_object_rows WHERE family = ?1"};
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (!catalog_run(catalog, statements[i], VALUES(family), error)) return false;
    return true;
}

bool seal_compute(Catalog *catalog, const char *family, DigestText *seal, int64_t *rows,
                  Error *error) {
    uint64_t digest = 0;
    Cursor *sealed =
        catalog_select(catalog, internal_sql("sealed_rows"), VALUES(cell_text(family)), error);
    const bool ok = digest_cursor(sealed, family, &digest, rows, error);
    *seal = digest_text(digest);
    return ok;
}

bool record_family(Catalog *catalog, const Family *family, const Arguments *arguments,
                   const char *completeness, uint64_t rows_digest, Error *error) {
    const Cell name = cell_text(family->name);
    const DigestText digest = digest_text(rows_digest);
    if (!forget_family(catalog, name, error)) return false;
    if (!record_objects(catalog, family, digest.text, error)) return false;
    if (!record_links(catalog, family, error)) return false;

    int64_t position = 0; /* stays so for the catalog itself */
    for (int i = 0; families[i]; i++)
        if (families[i] == family) position = i + 1;
    AUTO(buffer_free) Buffer options = {0};
    arguments_format(arguments, family->options, &options);
    if (!buffer_check(&options, error)) return false;
    const Values row =
        VALUES(name, cell_integer(position), cell_buffer(&options), cell_integer(family->version),
               cell_text(digest.text), cell_text(family->definition), cell_text(completeness),
               cell_text(family->checked_against));
    if (!catalog_run(catalog, internal_sql("record_family"), row, error)) return false;

    DigestText seal;
    int64_t sealed = 0;
    if (!seal_compute(catalog, family->name, &seal, &sealed, error)) return false;
    return catalog_run(catalog, "UPDATE catalog_family_rows SET seal = ?2 WHERE family = ?1",
                       VALUES(name, cell_text(seal.text)), error);
}
