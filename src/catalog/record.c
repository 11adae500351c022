#include "ludex/catalog/record.h"

#include "ludex/catalog/families.h"
#include "ludex/catalog/schema.h"
#include "ludex/catalog/statement.h"

static const char *const kind_names[] = {"table", "index", "view"};

static bool record_columns(Catalog *catalog, const char *family, const Schema *schema,
                           const SchemaObject *view, Error *error) {
    Cursor *shape = catalog_select_named(catalog, "SELECT * FROM ", view->name, "", error);
    bool ok = shape != NULL;
    for (size_t i = 0; ok && i < shape->width; i++) {
        const char *column = shape->columns[i].name;
        ok = catalog_run(catalog, "INSERT INTO catalog_column_rows VALUES (?1, ?2, ?3, ?4, ?5)",
                         VALUES(cell_text(family), cell_text(view->name),
                                cell_integer((int64_t)i + 1), cell_text(column),
                                cell_span(schema_describe(schema, view, column))),
                         error);
    }
    return cursor_finish(shape, ok, error);
}

static bool record_count(Catalog *catalog, const char *family, const char *view, const char *digest,
                         Error *error) {
    int64_t rows = 0;
    return catalog_count(catalog, view, &rows, error) &&
           catalog_run(
               catalog, "INSERT INTO catalog_count_rows VALUES (?1, ?2, ?3, ?4)",
               VALUES(cell_text(family), cell_text(view), cell_text(digest), cell_integer(rows)),
               error);
}

static bool record_objects(Catalog *catalog, const Family *family, const char *digest,
                           Error *error) {
    const Schema schema = schema_of(family->name);
    bool ok = true;
    for (size_t i = 0; ok && i < schema.count; i++) {
        const SchemaObject *object = &schema.objects[i];
        ok = catalog_run(catalog, "INSERT INTO catalog_object_rows VALUES (?1, ?2, ?3, ?4, ?5)",
                         VALUES(cell_text(family->name), cell_integer((int64_t)i + 1),
                                cell_text(kind_names[object->kind]), cell_text(object->name),
                                cell_span(object->description)),
                         error);
        if (object->kind != OBJECT_VIEW) continue;
        /* The catalog's own views are short, and grow with each family. */
        ok = ok && record_columns(catalog, family->name, &schema, object, error) &&
             (family == &self_family ||
              record_count(catalog, family->name, object->name, digest, error));
    }
    return ok;
}

static bool record_links(Catalog *catalog, const Family *family, Error *error) {
    bool ok = true;
    for (const Link *link = family->links; ok && link && link->view; link++)
        ok = catalog_run(catalog, "INSERT INTO catalog_link_rows VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                         VALUES(cell_text(family->name), cell_integer(link - family->links + 1),
                                cell_text(link->view), cell_text(link->column),
                                cell_text(link->target_view), cell_text(link->target_column)),
                         error);
    return ok;
}

static bool forget_family(Catalog *catalog, const char *family, Error *error) {
    static const char *const statements[] = {"DELETE FROM catalog_count_rows WHERE family = ?1",
                                             "DELETE FROM catalog_link_rows WHERE family = ?1",
                                             "DELETE FROM catalog_column_rows WHERE family = ?1",
                                             "DELETE FROM catalog_object_rows WHERE family = ?1"};
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (!catalog_run(catalog, statements[i], VALUES(cell_text(family)), error)) return false;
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
    int64_t position = 0, sealed = 0;
    while (families[position] && families[position] != family) position++;
    Buffer options = {0};
    arguments_format(arguments, family->options, &options);
    const DigestText digest = digest_text(rows_digest);
    DigestText seal;
    const bool ok =
        buffer_check(&options, error) && forget_family(catalog, family->name, error) &&
        record_objects(catalog, family, digest.text, error) &&
        record_links(catalog, family, error) &&
        catalog_run(catalog, internal_sql("record_family"),
                    VALUES(cell_text(family->name),
                           cell_integer(families[position] ? position + 1 : 0),
                           cell_buffer(&options), cell_integer(family->version),
                           cell_text(digest.text), cell_text(family->definition),
                           cell_text(completeness), cell_text(family->checked_against)),
                    error) &&
        seal_compute(catalog, family->name, &seal, &sealed, error) &&
        catalog_run(catalog, "UPDATE catalog_family_rows SET seal = ?2 WHERE family = ?1",
                    VALUES(cell_text(family->name), cell_text(seal.text)), error);
    buffer_free(&options);
    return ok;
}
