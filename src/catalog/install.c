#include "ludex/catalog/install.h"

#include "ludex/catalog/dependents.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/insert.h"
#include "ludex/catalog/record.h"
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

static bool restore_guests(Installer *self, Error *error) {
    for (size_t i = 0; i < self->guests.height; i++) {
        const Cell *guest = table_row(&self->guests, i);
        if (!catalog_run(self->catalog, as_text(guest[DEPENDENT_SQL]), NO_VALUES, error))
            return FAIL_AT(
                error, "nothing was changed, since your index or trigger %s cannot be made again",
                as_text(guest[DEPENDENT_NAME]));
    }
    return true;
}

static bool drop_object(Installer *self, const char *name, bool is_view, Error *error) {
    return dependents_save(self->catalog, name, &self->schema, &self->guests, error) &&
           catalog_run_named(self->catalog,
                             is_view ? "DROP VIEW IF EXISTS " : "DROP TABLE IF EXISTS ", name, "",
                             error);
}

/* An earlier version may have had objects that this one has not. */
static bool drop_former_objects(Installer *self, Error *error) {
    Table former = table_new();
    bool ok = cursor_pour(catalog_select(self->catalog, internal_sql("recorded_objects"),
                                         VALUES(cell_text(self->family)), error),
                          &former.sink, error);
    for (size_t i = 0; ok && i < former.height; i++) {
        const char *name = as_text(table_row(&former, i)[0]),
                   *kind = as_text(table_row(&former, i)[1]);
        if (schema_find(&self->schema, name)) continue;
        ok = same_text(kind, "index")
                 ? catalog_run_named(self->catalog, "DROP INDEX IF EXISTS ", name, "", error)
                 : drop_object(self, name, same_text(kind, "view"), error);
    }
    table_free(&former);
    return ok;
}

static bool drop_objects(Installer *self, Error *error) {
    for (size_t i = 0; i < self->schema.count; i++) {
        const SchemaObject *object = &self->schema.objects[i];
        if (object->kind != OBJECT_INDEX &&
            !drop_object(self, object->name, object->kind == OBJECT_VIEW, error))
            return false;
    }
    return true;
}

static bool create_objects(Installer *self, ObjectKind kind, Error *error) {
    Buffer sql = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < self->schema.count; i++) {
        const SchemaObject *object = &self->schema.objects[i];
        if (object->kind != kind) continue;
        sql.length = 0;
        buffer_add(&sql, object->sql.start, object->sql.length);
        ok = buffer_check(&sql, error) &&
             catalog_run(self->catalog, buffer_text(&sql), NO_VALUES, error);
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
    Cursor *shape = catalog_select_stored(self->catalog, name, error);
    const bool numbered = shape && same_text(shape->columns[0].name, "place");
    const bool ok =
        shape &&
        (*inserter = inserter_open(self->catalog, table->name, numbered, &self->digest, error)) &&
        sink_begin(*inserter, shape->columns + numbered, shape->width - numbered, error);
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

/* The sizes of the tables tell SQLite which side of a join to start from. */
static bool analyze_tables(Installer *self, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < self->schema.count; i++)
        if (self->schema.objects[i].kind == OBJECT_TABLE)
            ok = catalog_run_named(self->catalog, "ANALYZE main.", self->schema.objects[i].name, "",
                                   error);
    return ok;
}

static Installer installer_of(Catalog *catalog, const char *family) {
    return (Installer){.store = {open_table},
                       .catalog = catalog,
                       .family = family,
                       .schema = schema_of(family),
                       .guests = table_new()};
}

bool install_family(Catalog *catalog, const Family *family, const Arguments *arguments,
                    const char *completeness, Error *error) {
    Installer self = installer_of(catalog, family->name);
    /* Indexes are built after the rows are in, which takes half the time. */
    const bool ok = drop_former_objects(&self, error) && drop_objects(&self, error) &&
                    create_objects(&self, OBJECT_TABLE, error) &&
                    (!family->generate || fill_tables(&self, family, arguments, error)) &&
                    create_objects(&self, OBJECT_INDEX, error) && analyze_tables(&self, error) &&
                    create_objects(&self, OBJECT_VIEW, error) &&
                    record_family(catalog, family, arguments, completeness, self.digest, error) &&
                    restore_guests(&self, error);
    table_free(&self.guests);
    return ok;
}

/* `kept` has a table for each object; one that the catalog lacks stays empty. */
static bool save_records(Installer *self, Table *kept, Error *error) {
    for (size_t i = 0; i < self->schema.count; i++) {
        const SchemaObject *object = &self->schema.objects[i];
        bool there = false;
        if (object->kind != OBJECT_TABLE) continue;
        if (!catalog_has(self->catalog, object->name, &there, error) ||
            (there && !cursor_pour(catalog_select_named(self->catalog, "SELECT * FROM ",
                                                        object->name, "", error),
                                   &kept[i].sink, error)))
            return false;
    }
    return true;
}

static bool restore_records(Installer *self, const Table *kept, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < self->schema.count; i++) {
        if (kept[i].height == 0) continue;
        Sink *inserter =
            inserter_open(self->catalog, self->schema.objects[i].name, false, NULL, error);
        ok = inserter && table_pour(&kept[i], inserter, error) && sink_end(inserter, error);
        sink_free(inserter);
    }
    return ok;
}

/* Its tables hold the families' records, so their rows are carried over. */
bool install_self(Catalog *catalog, Error *error) {
    Installer self = installer_of(catalog, SELF_NAME);
    Table kept[MAX_OBJECTS];
    for (size_t i = 0; i < MAX_OBJECTS; i++) kept[i] = table_new();
    const bool ok = save_records(&self, kept, error) && drop_objects(&self, error) &&
                    create_objects(&self, OBJECT_TABLE, error) &&
                    restore_records(&self, kept, error) &&
                    create_objects(&self, OBJECT_VIEW, error) &&
                    record_family(catalog, &self_family, &(Arguments){0}, NULL, 0, error) &&
                    restore_guests(&self, error);
    for (size_t i = 0; i < MAX_OBJECTS; i++) table_free(&kept[i]);
    table_free(&self.guests);
    return ok;
}
