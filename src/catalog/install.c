#include "ludex/catalog/install.h"

#include "ludex/catalog/attached.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/insert.h"
#include "ludex/catalog/schema.h"
#include "ludex/catalog/statement.h"
#include "ludex/rows/table.h"

typedef struct {
    Store store;
    Catalog *catalog;
    const char *family;
    Schema schema;
    Sink *inserters[MAX_OBJECTS]; /* by object */
    uint64_t digest;
    Table guests; /* the user's own indexes and triggers on these objects */
} Installer;

static const char *const kind_names[] = {"table", "index", "view"};

/* The catalog's own tables hold the other families' records, so they are never dropped. */
static bool is_replaced(const Installer *self, const SchemaObject *object) {
    return object->kind == OBJECT_VIEW || !same_text(self->family, SELF_NAME);
}

static bool restore_guests(Installer *self, Error *error) {
    for (size_t i = 0; i < self->guests.height; i++) {
        const Cell *guest = table_row(&self->guests, i);
        if (!catalog_run(self->catalog, as_text(guest[ATTACHED_SQL]), NO_VALUES, error))
            return FAIL_AT(
                error, "nothing was changed, since your index or trigger %s cannot be made again",
                as_text(guest[ATTACHED_NAME]));
    }
    return true;
}

static bool drop_objects(Installer *self, Error *error) {
    for (size_t i = 0; i < self->schema.count; i++) {
        const SchemaObject *object = &self->schema.objects[i];
        if (object->kind == OBJECT_INDEX || !is_replaced(self, object)) continue;
        const char *drop =
            object->kind == OBJECT_VIEW ? "DROP VIEW IF EXISTS " : "DROP TABLE IF EXISTS ";
        if (!attached_save(self->catalog, object->name, &self->schema, &self->guests, error) ||
            !catalog_run_named(self->catalog, drop, object->name, "", error))
            return false;
    }
    return true;
}

static bool create_objects(Installer *self, ObjectKind kind, Error *error) {
    Buffer sql = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < self->schema.count; i++) {
        const SchemaObject *object = &self->schema.objects[i];
        int64_t there = 0;
        if (object->kind != kind) continue;
        sql.length = 0;
        buffer_add(&sql, object->sql.start, object->sql.length);
        ok = buffer_check(&sql, error) &&
             (is_replaced(self, object) ||
              catalog_integer(self->catalog, "SELECT 1 FROM sqlite_master WHERE name = ?1",
                              VALUES(cell_text(object->name)), &there, error)) &&
             (there || catalog_run(self->catalog, buffer_text(&sql), NO_VALUES, error));
    }
    buffer_free(&sql);
    return ok;
}

static Sink *open_table(Store *store, const char *name, Error *error) {
    Installer *self = (Installer *)store;
    const SchemaObject *table = schema_find(&self->schema, name);
    if (!table) {
        error_set(error, "internal fault: schema/%s.sql has no table %s", self->family, name);
        return NULL;
    }
    Sink **inserter = &self->inserters[table - self->schema.objects];
    if (*inserter) return *inserter;
    Cursor *shape = catalog_select_named(self->catalog, "SELECT * FROM ", name, "", error);
    const bool ok = shape &&
                    (*inserter = inserter_open(self->catalog, table->name, &self->digest, error)) &&
                    sink_begin(*inserter, shape->columns, shape->width, error);
    return cursor_finish(shape, ok, error) ? *inserter : NULL;
}

static bool fill_tables(Installer *self, const Family *family, const Arguments *arguments,
                        Error *error) {
    bool ok = family->generate(self->catalog->context, arguments, &self->store, error);
    for (size_t i = 0; i < self->schema.count; i++) {
        if (!self->inserters[i]) continue;
        ok = ok && sink_end(self->inserters[i], error);
        sink_free(self->inserters[i]);
    }
    return ok;
}

static bool describe_columns(Installer *self, const SchemaObject *view, Error *error) {
    Cursor *shape = catalog_select_named(self->catalog, "SELECT * FROM ", view->name, "", error);
    bool ok = shape != NULL;
    for (size_t i = 0; ok && i < shape->width; i++) {
        const char *column = shape->columns[i].name;
        ok = catalog_run(
            self->catalog, "INSERT INTO catalog_column_rows VALUES (?1, ?2, ?3, ?4, ?5)",
            VALUES(cell_text(self->family), cell_text(view->name), cell_integer((int64_t)i + 1),
                   cell_text(column), cell_span(schema_describe(&self->schema, view, column))),
            error);
    }
    return cursor_finish(shape, ok, error);
}

static bool describe_objects(Installer *self, Error *error) {
    const Cell family = cell_text(self->family);
    bool ok = catalog_run(self->catalog, "DELETE FROM catalog_object_rows WHERE family = ?1",
                          VALUES(family), error) &&
              catalog_run(self->catalog, "DELETE FROM catalog_column_rows WHERE family = ?1",
                          VALUES(family), error);
    for (size_t i = 0; ok && i < self->schema.count; i++) {
        const SchemaObject *object = &self->schema.objects[i];
        ok = catalog_run(
                 self->catalog, "INSERT INTO catalog_object_rows VALUES (?1, ?2, ?3, ?4, ?5)",
                 VALUES(family, cell_integer((int64_t)i + 1), cell_text(kind_names[object->kind]),
                        cell_text(object->name), cell_span(object->description)),
                 error) &&
             (object->kind != OBJECT_VIEW || describe_columns(self, object, error));
    }
    return ok;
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

static bool record_family(Installer *self, const Family *family, const Arguments *arguments,
                          const char *completeness, Error *error) {
    int64_t position = 0, sealed = 0;
    while (families[position] && families[position] != family) position++;
    Buffer options = {0};
    arguments_format(arguments, family->options, &options);
    const DigestText digest = digest_text(self->digest);
    DigestText seal;
    const bool ok =
        buffer_check(&options, error) && describe_objects(self, error) &&
        catalog_run(self->catalog, internal_sql("record_family"),
                    VALUES(cell_text(family->name),
                           cell_integer(families[position] ? position + 1 : 0),
                           cell_buffer(&options), cell_integer(family->version),
                           cell_text(digest.text), cell_text(family->definition),
                           cell_text(completeness), cell_text(family->checked_against)),
                    error) &&
        seal_compute(self->catalog, family->name, &seal, &sealed, error) &&
        catalog_run(self->catalog, "UPDATE catalog_family_rows SET seal = ?2 WHERE family = ?1",
                    VALUES(cell_text(family->name), cell_text(seal.text)), error);
    buffer_free(&options);
    return ok;
}

bool install_family(Catalog *catalog, const Family *family, const Arguments *arguments,
                    const char *completeness, Error *error) {
    Installer self = {.store = {open_table},
                      .catalog = catalog,
                      .family = family->name,
                      .schema = schema_of(family->name),
                      .guests = table_new()};
    /* Indexes are built after the rows are in, which takes half the time. */
    const bool ok = drop_objects(&self, error) && create_objects(&self, OBJECT_TABLE, error) &&
                    (!family->generate || fill_tables(&self, family, arguments, error)) &&
                    create_objects(&self, OBJECT_INDEX, error) &&
                    create_objects(&self, OBJECT_VIEW, error) &&
                    record_family(&self, family, arguments, completeness, error) &&
                    restore_guests(&self, error);
    table_free(&self.guests);
    return ok;
}

bool install_self(Catalog *catalog, Error *error) {
    static const Family self = {.name = SELF_NAME, .version = CATALOG_FORMAT};
    return install_family(catalog, &self, &(Arguments){0}, NULL, error);
}
