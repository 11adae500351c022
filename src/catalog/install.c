#include "ludex/catalog/install.h"

#include "ludex/base/memory.h"
#include "ludex/catalog/dependents.h"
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
    Table guests;            /* the user's own indexes and triggers on these objects */
    Table kept[MAX_OBJECTS]; /* the rows of the catalog's own tables, while those are made anew */
} Installer;

typedef struct {
    Relay *relay;
    Installer installers[MAX_FAMILIES];
    size_t count;
} Installation;

static bool restore_guests(Installer *self, Error *error) {
    for (size_t i = 0; i < self->guests.height; i++) {
        const Row guest = table_named_row(&self->guests, i);
        if (!catalog_run(self->catalog, row_text(guest, "sql"), NO_VALUES, error))
            return FAIL_AT(
                error, "nothing was changed, since your index or trigger %s cannot be made again",
                row_text(guest, "name"));
    }
    return true;
}

static bool drop_object(Installer *self, const char *kind, const char *name, Error *error) {
    if (!dependents_save(self->catalog, name, &self->schema, &self->guests, error)) return false;
    const char *drop = same_text(kind, "view") ? "DROP VIEW IF EXISTS " : "DROP TABLE IF EXISTS ";
    if (same_text(kind, "index")) drop = "DROP INDEX IF EXISTS ";
    return catalog_run_named(self->catalog, drop, name, "", error);
}

/* An earlier version may have had objects that this one has not. */
static bool drop_former_objects(Installer *self, Error *error) {
    AUTO(table_free) Table former = table_new();
    const Values family = VALUES(cell_text(self->family->name));
    if (!catalog_pour(self->catalog, internal_sql("recorded_objects"), family, &former.sink, error))
        return false;
    for (size_t i = 0; i < former.height; i++) {
        const Row object = table_named_row(&former, i);
        const char *name = row_text(object, "name");
        if (schema_find(&self->schema, name)) continue;
        if (!drop_object(self, row_text(object, "kind"), name, error)) return false;
    }
    return true;
}

static bool drop_objects(Installer *self, Error *error) {
    for (size_t i = 0; i < self->schema.count; i++) {
        const SchemaObject *object = &self->schema.objects[i];
        if (object->kind == OBJECT_INDEX) continue; /* it goes with its table */
        if (!drop_object(self, object_kind_names[object->kind], object->name, error)) return false;
    }
    return true;
}

static bool create_objects(Installer *self, ObjectKind kind, Error *error) {
    if (self->schema.unread)
        return FAIL(error, "internal fault: cannot take in the SQL %.80s", self->schema.unread);
    for (size_t i = 0; i < self->schema.count; i++) {
        const SchemaObject *object = &self->schema.objects[i];
        if (object->kind != kind) continue;
        AUTO(free_pointer) char *sql = copy_text(object->sql.start, object->sql.length, error);
        if (!sql || !catalog_run(self->catalog, sql, NO_VALUES, error)) return false;
    }
    return true;
}

/* The search starts at `likely`, which is where the cell is if they come in the table's order. */
static const Cell *cell_named(const char *column, const NamedCell *named, size_t count,
                              size_t likely) {
    if (likely < count && same_text(named[likely].column, column)) return &named[likely].cell;
    for (size_t i = 0; i < count; i++)
        if (same_text(named[i].column, column)) return &named[i].cell;
    return NULL;
}

static bool add_row(Store *store, const char *name, const NamedCell *named, size_t count,
                    Error *error) {
    const Installer *self = (Installer *)store;
    const SchemaObject *table = schema_find(&self->schema, name);
    if (!table) return FAIL(error, "internal fault: the schema has no table %s", name);
    Sink *inlet = self->inlets[table - self->schema.objects];
    if (inlet->width > WIDEST_TABLE) return FAIL(error, "internal fault: %s is too wide", name);
    const Column *columns = self->columns[table - self->schema.objects];
    Cell cells[WIDEST_TABLE];
    for (size_t i = 0; i < inlet->width; i++) {
        const Cell *cell = cell_named(columns[i].name, named, count, i);
        if (!cell) return FAIL(error, "internal fault: %s.%s has no value", name, columns[i].name);
        cells[i] = *cell;
    }
    return sink_row(inlet, cells, count, error); /* which refuses any cell that is left over */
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
    for (size_t i = 0; i < self->schema.count; i++) {
        const char *name = self->schema.objects[i].name;
        if (self->schema.objects[i].kind != OBJECT_TABLE) continue;
        if (!catalog_run_named(self->catalog, "ANALYZE main.", name, "", error)) return false;
    }
    return true;
}

static bool make_views_and_record(Installer *self, Error *error) {
    return create_objects(self, OBJECT_VIEW, error) &&
           record_family(self->catalog, self->family, self->arguments, self->completeness,
                         self->digest, error) &&
           restore_guests(self, error);
}

/* On the storing thread. Indexes are built after the rows are in, which takes half the time. */
static bool finish_family(void *state, Error *error) {
    Installer *self = state;
    if (!end_sinks(self->inserters, error)) return false;
    if (!create_objects(self, OBJECT_INDEX, error) || !analyze_tables(self, error)) return false;
    return make_views_and_record(self, error);
}

static Installer installer_of(Catalog *catalog, const Family *family) {
    static const Arguments none;
    return (Installer){.store = {add_row},
                       .catalog = catalog,
                       .family = family,
                       .arguments = &none,
                       .schema = schema_of(family->name),
                       .guests = table_new()};
}

static void installer_free(Installer *self) {
    for (size_t i = 0; i < MAX_OBJECTS; i++) {
        sink_free(self->inlets[i]);
        sink_free(self->inserters[i]);
        free(self->columns[i]);
        table_free(&self->kept[i]);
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
    return create_objects(&self, OBJECT_TABLE, error) && finish_family(&self, error);
}

static bool save_records(Installer *self, Error *error) {
    for (size_t i = 0; i < self->schema.count; i++) {
        const char *name = self->schema.objects[i].name;
        if (self->schema.objects[i].kind != OBJECT_TABLE) continue;
        bool there = false;
        if (!catalog_has(self->catalog, name, &there, error)) return false;
        if (!there) continue;
        self->kept[i] = table_new();
        Cursor *rows = catalog_select_all(self->catalog, name, error);
        if (!cursor_pour(rows, &self->kept[i].sink, error)) return false;
    }
    return true;
}

static bool restore_records(Installer *self, Error *error) {
    for (size_t i = 0; i < self->schema.count; i++) {
        if (self->kept[i].height == 0) continue;
        const char *name = self->schema.objects[i].name;
        self->inserters[i] = inserter_open(self->catalog, name, false, NULL, error);
        if (!self->inserters[i]) return false;
        if (!table_pour(&self->kept[i], self->inserters[i], error)) return false;
    }
    return end_sinks(self->inserters, error);
}

/* Its tables hold the families' records, so their rows are carried over. */
bool install_self(Catalog *catalog, Error *error) {
    AUTO(installer_free) Installer self = installer_of(catalog, &self_family);
    if (!save_records(&self, error) || !drop_objects(&self, error)) return false;
    if (!create_objects(&self, OBJECT_TABLE, error) || !restore_records(&self, error)) return false;
    return make_views_and_record(&self, error);
}
