#include "ludex/catalog/install.h"

#include "ludex/base/memory.h"
#include "ludex/catalog/dependents.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/insert.h"
#include "ludex/catalog/record.h"
#include "ludex/catalog/schema.h"
#include "ludex/catalog/statement.h"
#include "ludex/rows/relay.h"
#include "ludex/rows/table.h"

enum { WIDEST_TABLE = 64 };

typedef struct {
    Store store;
    Catalog *catalog;
    const Family *family;
    const Arguments *arguments;
    const char *completeness;
    Schema schema;
    /* By object: the generator fills a table's inlet, and the rows come out at its inserter. */
    Sink *inlets[MAX_OBJECTS], *inserters[MAX_OBJECTS];
    Column *columns[MAX_OBJECTS]; /* of each inlet */
    uint64_t digest;
    Table guests; /* the user's own indexes and triggers on these objects */
} Installer;

typedef struct {
    Relay *relay;
    Installer installers[MAX_FAMILIES];
    size_t count;
} Installation;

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
                                         VALUES(cell_text(self->family->name)), error),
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

static Sink *find_inlet(Store *store, const char *name, Error *error) {
    Installer *self = (Installer *)store;
    const SchemaObject *table = schema_find(&self->schema, name);
    if (table) return self->inlets[table - self->schema.objects];
    error_set(error, "internal fault: schema/%s.sql has no table %s", self->family->name, name);
    return NULL;
}

static bool add_row(Store *store, const char *name, const NamedCell *named, size_t count,
                    Error *error) {
    const Installer *self = (Installer *)store;
    const SchemaObject *table = schema_find(&self->schema, name);
    if (!table || count > WIDEST_TABLE)
        return FAIL(error, "internal fault: there is no table %s so wide", name);
    Sink *inlet = self->inlets[table - self->schema.objects];
    const Column *columns = self->columns[table - self->schema.objects];
    Cell cells[WIDEST_TABLE];
    for (size_t i = 0; i < inlet->width; i++) {
        /* The search starts where the cell is if they come in order, as they mostly do. */
        size_t tried = 0;
        while (tried < count && !same_text(named[(i + tried) % count].column, columns[i].name))
            tried++;
        if (tried == count)
            return FAIL(error, "internal fault: %s.%s has no value", name, columns[i].name);
        cells[i] = named[(i + tried) % count].cell;
    }
    return sink_row(inlet, cells, count, error);
}

static bool open_inlet(Installer *self, size_t object, Relay *relay, Error *error) {
    const char *table = self->schema.objects[object].name;
    AUTO(cursor_release) Cursor *shape = catalog_select_stored(self->catalog, table, error);
    if (!shape) return false;
    const bool numbered = same_text(shape->columns[0].name, "place");
    self->inserters[object] = inserter_open(self->catalog, table, numbered, &self->digest, error);
    if (!self->inserters[object]) return false;
    const size_t width = shape->width - numbered;
    self->columns[object] = columns_copy(shape->columns + numbered, width, false, error);
    if (!self->columns[object]) return false;
    self->inlets[object] = relay_inlet(relay, self->inserters[object], error);
    return self->inlets[object] &&
           sink_begin(self->inlets[object], self->columns[object], width, error);
}

static bool make_empty_tables(Installer *self, Relay *relay, Error *error) {
    if (!drop_former_objects(self, error) || !drop_objects(self, error)) return false;
    if (!create_objects(self, OBJECT_TABLE, error)) return false;
    for (size_t i = 0; i < self->schema.count; i++)
        if (self->schema.objects[i].kind == OBJECT_TABLE && !open_inlet(self, i, relay, error))
            return false;
    return true;
}

static bool end_sinks(Sink *const sinks[MAX_OBJECTS], Error *error) {
    for (size_t i = 0; i < MAX_OBJECTS; i++)
        if (sinks[i] && !sink_end(sinks[i], error)) return false;
    return true;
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

/* On the storing thread. Indexes are built after the rows are in, which takes half the time. */
static bool finish_family(void *state, Error *error) {
    Installer *self = state;
    return end_sinks(self->inserters, error) && create_objects(self, OBJECT_INDEX, error) &&
           analyze_tables(self, error) && create_objects(self, OBJECT_VIEW, error) &&
           record_family(self->catalog, self->family, self->arguments, self->completeness,
                         self->digest, error) &&
           restore_guests(self, error);
}

static Installer installer_of(Catalog *catalog, const Family *family) {
    return (Installer){.store = {find_inlet, add_row},
                       .catalog = catalog,
                       .family = family,
                       .schema = schema_of(family->name),
                       .guests = table_new()};
}

static void installer_free(Installer *self) {
    for (size_t i = 0; i < MAX_OBJECTS; i++) {
        sink_free(self->inlets[i]);
        sink_free(self->inserters[i]);
        free(self->columns[i]);
    }
    table_free(&self->guests);
}

static void installation_free(Installation *all) {
    relay_free(all->relay); /* first, since its thread uses the installers */
    for (size_t i = 0; i < all->count; i++) installer_free(&all->installers[i]);
}

bool install_families(Catalog *catalog, const bool chosen[MAX_FAMILIES],
                      const Plan plans[MAX_FAMILIES], const Arguments *arguments, Error *error) {
    AUTO(installation_free) Installation all = {0};
    all.relay = relay_new(catalog->context, STORING_BACKLOG, error);
    if (!all.relay) return false;
    for (size_t i = 0; families[i]; i++) {
        if (!chosen[i]) continue;
        Installer *self = &all.installers[all.count++];
        *self = installer_of(catalog, families[i]);
        self->arguments = arguments;
        self->completeness = buffer_text(&plans[i].completeness);
        if (!make_empty_tables(self, all.relay, error)) return false;
    }
    /* From here on, only the storing thread may use the connection. */
    for (Installer *self = all.installers; self < all.installers + all.count; self++) {
        if (!self->family->generate(catalog->context, arguments, &self->store, error)) return false;
        if (!end_sinks(self->inlets, error)) return false;
        if (!relay_call(all.relay, finish_family, self, error)) return false;
    }
    return relay_wait(all.relay, error);
}

bool install_without_rows(Catalog *catalog, const Family *family, Error *error) {
    AUTO(installer_free) Installer self = installer_of(catalog, family);
    self.arguments = &(Arguments){0};
    return create_objects(&self, OBJECT_TABLE, error) && finish_family(&self, error);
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
    AUTO(installer_free) Installer self = installer_of(catalog, &self_family);
    Table kept[MAX_OBJECTS];
    for (size_t i = 0; i < MAX_OBJECTS; i++) kept[i] = table_new();
    const bool ok = save_records(&self, kept, error) && drop_objects(&self, error) &&
                    create_objects(&self, OBJECT_TABLE, error) &&
                    restore_records(&self, kept, error) &&
                    create_objects(&self, OBJECT_VIEW, error) &&
                    record_family(catalog, &self_family, &(Arguments){0}, NULL, 0, error) &&
                    restore_guests(&self, error);
    for (size_t i = 0; i < MAX_OBJECTS; i++) table_free(&kept[i]);
    return ok;
}
