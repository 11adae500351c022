#include "ludex/catalog/verify.h"

#include "ludex/base/embedded.h"
#include "ludex/base/number.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/install.h"
#include "ludex/catalog/schema.h"
#include "ludex/catalog/statement.h"
#include "ludex/rows/table.h"

typedef struct {
    Audit audit;
    Catalog *catalog;
    bool unreadable; /* the latest failure was the catalog's fault, not the machine's */
} Verification;

/* A query that cannot even be prepared names something that is gone from the catalog. */
static Cursor *noting_damage(Verification *self, Cursor *cursor) {
    self->unreadable = !cursor && sqlite3_errcode(self->catalog->db) == SQLITE_ERROR;
    return cursor;
}

static Cursor *read_rows(Audit *audit, const char *view, Error *error) {
    Verification *self = (Verification *)audit;
    return noting_damage(self, catalog_select_all(self->catalog, view, error));
}

/* `sql` has the name of the family as ?1. */
static Cursor *select_of_family(Verification *self, const char *sql, Error *error) {
    const Values family = VALUES(cell_text(self->audit.family));
    return noting_damage(self, catalog_select(self->catalog, sql, family, error));
}

static Cursor *run_query(Audit *audit, const char *name, Error *error) {
    Verification *self = (Verification *)audit;
    const char *sql = embedded_sql("sql/checks", name);
    return noting_damage(self, catalog_select(self->catalog, sql, NO_VALUES, error));
}

/* No table is STRICT, since SQLite before 3.37 could not open the file then. */
static void check_types(const char *table, const Cursor *rows, const Cell *row, Check *types) {
    for (size_t i = 0; i < rows->width; i++) {
        const Column *column = &rows->columns[i];
        if (column->type == CELL_NULL || row[i].type == CELL_NULL) continue;
        CHECK(types, row[i].type == column->type, "%s.%s has a value that is %s, not %s", table,
              column->name, cell_type_name(row[i].type), cell_type_name(column->type));
    }
}

/* What one pass over a family's tables finds. */
typedef struct {
    uint64_t digest;
    int64_t rows;
    Check types;
} Reading;

static bool read_table(Verification *self, const char *table, Reading *reading, Error *error) {
    AUTO(cursor_release)
    Cursor *rows = noting_damage(self, catalog_select_stored(self->catalog, table, error));
    const uint64_t seed = digest_seed(table);
    for (const Cell *row; (row = cursor_next(rows)); reading->rows++) {
        reading->digest += digest_row(seed, row, rows->width);
        check_types(table, rows, row, &reading->types);
    }
    return cursor_check(rows, error);
}

/* The catalog's own tables have no digest, so for them `recorded` is NULL. */
static bool check_tables(Verification *self, const char *recorded, Error *error) {
    static const char sql[] =
        "SELECT name FROM catalog_object_rows WHERE family = ?1 AND kind = 'table'";
    AUTO(cursor_release) Cursor *tables = select_of_family(self, sql, error);
    Reading reading = {.types.name = "every value has the type of its column"};
    for (const Cell *table; (table = cursor_next(tables));)
        if (!read_table(self, as_text(table[0]), &reading, error)) return false;
    if (!cursor_check(tables, error)) return false;
    Check digest = {.name = "the rows have the digest that was stored with them",
                    .items = reading.rows};
    if (recorded && !same_text(digest_text(reading.digest).text, recorded))
        check_fail(&digest,
                   "a row was changed, added or deleted; 'ludex generate %s --like %s' restores it",
                   self->audit.family, self->catalog->path);
    if (recorded && !audit_report(&self->audit, &digest, error)) return false;
    return audit_report(&self->audit, &reading.types, error);
}

static bool check_seal(Verification *self, const char *recorded, Error *error) {
    Check check = {.name = "the views, descriptions and options are as they were stored"};
    DigestText seal;
    if (!seal_compute(self->catalog, self->audit.family, &seal, &check.items, error)) {
        noting_damage(self, NULL);
        return false;
    }
    if (!same_text(seal.text, recorded))
        check_fail(&check, "one was changed or deleted; 'ludex generate' restores it");
    return audit_report(&self->audit, &check, error);
}

static bool run_verifier(Verification *self, const Family *family, const char *recorded,
                         Error *error) {
    AUTO(arguments_free) Arguments options = {0};
    Plan plan = {0}; /* made only to see that the options are valid */
    self->unreadable = !arguments_parse(&options, family->options, recorded, error) ||
                       !family->plan(&options, &plan, error);
    buffer_free(&plan.completeness);
    return !self->unreadable && family->verify(&self->audit, &options, error);
}

static bool check_foreign_keys(Verification *self, Error *error) {
    Check check = {.name = "every foreign key finds its row"};
    AUTO(cursor_release)
    Cursor *tables = select_of_family(self, internal_sql("keyed_tables"), error);
    for (const Cell *row; (row = cursor_next(tables));) {
        const char *table = as_text(row[0]);
        Cursor *orphans = catalog_select_named(self->catalog, "PRAGMA main.foreign_key_check(",
                                               table, ")", error);
        Row orphan;
        CHECK(&check, !cursor_row(orphans, &orphan), "a row of %s refers to no row of %s", table,
              row_text(orphan, "parent"));
        if (!cursor_close(orphans, error)) return false;
    }
    if (!cursor_check(tables, error)) return false;
    return check.items == 0 || audit_report(&self->audit, &check, error);
}

static bool check_counts(Verification *self, Error *error) {
    Check check = {.name = "each view has as many rows as the catalog says"};
    AUTO(cursor_release)
    Cursor *views = select_of_family(self, internal_sql("family_counts"), error);
    for (Row view; cursor_row(views, &view);) {
        const char *name = row_text(view, "name");
        int64_t rows = 0;
        if (!catalog_count(self->catalog, name, &rows, error)) return false;
        CHECK(&check, rows == row_integer(view, "row_count"), "%s has %s", name,
              with_commas(rows).text);
    }
    return cursor_check(views, error) && audit_report(&self->audit, &check, error);
}

static bool is_link(Row row, int64_t position, const Link *link) {
    return row_integer(row, "position") == position &&
           same_text(row_text(row, "view_name"), link->view) &&
           same_text(row_text(row, "column_name"), link->column) &&
           same_text(row_text(row, "target_view"), link->target_view) &&
           same_text(row_text(row, "target_column"), link->target_column);
}

static bool check_links(Verification *self, const Link *links, Error *error) {
    Check check = {.name = "the links between views are those that ludex declares"};
    AUTO(cursor_release) Cursor *rows = select_of_family(self, internal_sql("family_links"), error);
    Row row;
    for (const Link *link = links; link && link->view; link++) {
        bool has_view = false; /* an earlier ludex may not have made it */
        if (!catalog_has(self->catalog, link->view, &has_view, error)) return false;
        if (!has_view) continue;
        const int64_t position = check.items + 1;
        CHECK(&check, cursor_row(rows, &row) && is_link(row, position, link),
              "the link from %s.%s to %s is missing or wrong", link->view, link->column,
              link->target_view);
    }
    CHECK(&check, !cursor_row(rows, &row), "a link from %s is left over",
          row_text(row, "view_name"));
    return cursor_check(rows, error) && audit_report(&self->audit, &check, error);
}

/* What ties a family's tables together, and what the catalog records beside them. */
static bool check_records(Verification *self, const Family *family, Error *error) {
    if (!check_foreign_keys(self, error)) return false;
    /* Families have recorded their links and counts since their second version. */
    if (family != &self_family && self->audit.version < 2) return true;
    /* By the catalog's own list, so that a table that was dropped is missed. */
    static const char sql[] = "SELECT 1 FROM catalog_object_rows WHERE name = ?1";
    const Values links = VALUES(cell_text("catalog_link_rows"));
    const Values counts = VALUES(cell_text("catalog_count_rows"));
    int64_t has_links = 0, has_counts = 0;
    if (!catalog_integer(self->catalog, sql, links, &has_links, error)) return false;
    if (!catalog_integer(self->catalog, sql, counts, &has_counts, error)) return false;
    if (has_links && !check_links(self, family->links, error)) return false;
    return !has_counts || family == &self_family || check_counts(self, error);
}

static bool check_family(Verification *self, const Family *family, Error *error) {
    static const char sql[] =
        "SELECT options, version, digest, seal FROM catalog_family_rows WHERE family = ?1";
    AUTO(cursor_release) Cursor *records = select_of_family(self, sql, error);
    Row record;
    if (!cursor_row(records, &record)) {
        if (!cursor_check(records, error)) return false;
        self->unreadable = true;
        return FAIL(error, "its row of catalog_families is gone");
    }
    const bool is_self = family == &self_family;
    if (!check_seal(self, row_text(record, "seal"), error)) return false;
    if (!check_tables(self, is_self ? NULL : row_text(record, "digest"), error)) return false;
    self->audit.version = row_integer(record, "version");
    if (self->audit.version > family->version) {
        if (!is_self)
            context_note(self->audit.context,
                         "%s was stored by a newer ludex, so only its digests were checked",
                         family->name);
        return true;
    }
    if (!is_self && !run_verifier(self, family, row_text(record, "options"), error)) return false;
    if (check_records(self, family, error)) return true;
    noting_damage(self, NULL);
    return false;
}

/* A table or view that is gone is a check that failed, not trouble. */
static bool verify_family(Verification *self, const Family *family, Error *error) {
    self->audit.family = family->name;
    if (check_family(self, family, error)) return true;
    if (!self->unreadable) return false;
    Check check = {.name = "all that was stored is there to be read", .items = 1};
    check_fail(&check, "%.200s", error->message);
    return audit_report(&self->audit, &check, error);
}

static bool check_pages(Verification *self, Error *error) {
    Check check = {.name = "SQLite finds the file's pages and indexes sound"};
    self->audit.family = SELF_NAME;
    Cursor *rows = catalog_select(self->catalog, "PRAGMA integrity_check(1)", NO_VALUES, error);
    const Cell *row = cursor_next(rows);
    if (row) CHECK(&check, same_text(as_text(row[0]), "ok"), "%s", as_text(row[0]));
    return cursor_close(rows, error) && audit_report(&self->audit, &check, error);
}

static bool is_present(Catalog *catalog, const Family *family, bool *present, Error *error) {
    const Schema schema = schema_of(family->name);
    int64_t found = 0;
    for (size_t i = 0; !found && i < schema.count; i++)
        if (!catalog_integer(catalog, "SELECT 1 FROM sqlite_master WHERE name = ?1",
                             VALUES(cell_text(schema.objects[i].name)), &found, error))
            return false;
    *present = found != 0;
    return true;
}

bool catalog_verify(Catalog *catalog, const Arguments *arguments, Sink *report, Error *error) {
    const bool all = arguments->word_count == 0;
    bool chosen[MAX_FAMILIES] = {false};
    if (!families_choose(arguments, chosen, error)) return false;
    for (size_t i = 0; families[i]; i++) {
        bool present = false;
        if (!is_present(catalog, families[i], &present, error)) return false;
        if (chosen[i] && !present) return fail_no_family(families[i], catalog->path, error);
        chosen[i] |= all && present;
    }
    Verification self = {.audit = {.rows = read_rows,
                                   .query = run_query,
                                   .context = catalog->context,
                                   .report = report},
                         .catalog = catalog};
    if (!audit_begin(report, error)) return false;
    if (all && !check_pages(&self, error)) return false;
    if (all && !verify_family(&self, &self_family, error)) return false;
    for (size_t i = 0; families[i]; i++)
        if (chosen[i] && !verify_family(&self, families[i], error)) return false;
    return true;
}
