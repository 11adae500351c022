#include "ludex/catalog/verify.h"

#include "ludex/base/embedded.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/record.h"
#include "ludex/catalog/schema.h"
#include "ludex/catalog/statement.h"
#include "ludex/catalog/verify_records.h"
#include "ludex/rows/table.h"

typedef struct {
    Audit audit;
    Catalog *catalog;
    bool unreadable; /* the latest failure was the catalog's fault, not the machine's */
} Verification;

enum { OPTIONS_TEXT, VERSION, DIGEST, SEAL };

static Cursor *noting_damage(Verification *self, Cursor *cursor) {
    self->unreadable = !cursor && sqlite3_errcode(self->catalog->db) == SQLITE_ERROR;
    return cursor;
}

static Cursor *read_view(Audit *audit, const char *view, const char *columns, Error *error) {
    Verification *self = (Verification *)audit;
    Buffer head = {0};
    buffer_printf(&head, "SELECT %s FROM ", columns);
    Cursor *cursor =
        buffer_check(&head, error)
            ? noting_damage(
                  self, catalog_select_named(self->catalog, buffer_text(&head), view, "", error))
            : NULL;
    buffer_free(&head);
    return cursor;
}

static Cursor *read_rows(Audit *audit, const char *view, Error *error) {
    Verification *self = (Verification *)audit;
    return noting_damage(self,
                         catalog_select_named(self->catalog, "SELECT * FROM ", view, "", error));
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
    AUTO(cursor_release)
    Cursor *tables = noting_damage(
        self, catalog_select(self->catalog, sql, VALUES(cell_text(self->audit.family)), error));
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

static bool run_verifier(Verification *self, const Family *family, const Cell *record,
                         Error *error) {
    self->audit.version = as_integer(record[VERSION]);
    if (self->audit.version > family->version) {
        context_note(self->audit.context,
                     "%s was stored by a newer ludex, so only its digests were checked",
                     family->name);
        return true;
    }
    Arguments options = {0};
    Plan plan = {0};
    self->unreadable =
        !arguments_parse(&options, family->options, as_text(record[OPTIONS_TEXT]), error) ||
        !family->plan(&options, &plan, error);
    const bool ok = !self->unreadable && family->verify(&self->audit, &options, error);
    buffer_free(&plan.completeness);
    arguments_free(&options);
    return ok;
}

static bool check_records(Verification *self, const Family *family, int64_t version, Error *error) {
    Audit *audit = &self->audit;
    if (version > family->version) return true;
    bool ok = verify_foreign_keys(self->catalog, audit, error);
    /* Families have recorded their links and counts since their second version. */
    if (ok && (version >= 2 || family == &self_family))
        ok = verify_links(self->catalog, audit, family->links, error) &&
             (family == &self_family || verify_counts(self->catalog, audit, error));
    if (!ok) noting_damage(self, NULL);
    return ok;
}

static bool check_recorded(Verification *self, const Family *family, Error *error) {
    Table record = table_new();
    Cursor *rows = noting_damage(
        self,
        catalog_select(
            self->catalog,
            "SELECT options, version, digest, seal FROM catalog_family_rows WHERE family = ?1",
            VALUES(cell_text(self->audit.family)), error));
    bool ok = cursor_pour(rows, &record.sink, error);
    if (ok && record.height == 0) {
        self->unreadable = true;
        ok = FAIL(error, "its row of catalog_families is gone");
    }
    const Cell *row = record.cells;
    ok = ok && check_seal(self, as_text(row[SEAL]), error);
    const bool is_self = family == &self_family;
    ok = ok && check_tables(self, is_self ? NULL : as_text(row[DIGEST]), error);
    ok = ok && (is_self || run_verifier(self, family, row, error));
    ok = ok && check_records(self, family, as_integer(row[VERSION]), error);
    table_free(&record);
    return ok;
}

/* A table or view that is gone is a check that failed, not trouble. */
static bool verify_family(Verification *self, const Family *family, Error *error) {
    self->audit.family = family->name;
    if (check_recorded(self, family, error)) return true;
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
    Verification self = {.audit = {.read = read_view,
                                   .rows = read_rows,
                                   .query = run_query,
                                   .context = catalog->context,
                                   .report = report},
                         .catalog = catalog};
    bool ok = audit_begin(report, error) &&
              (!all || (check_pages(&self, error) && verify_family(&self, &self_family, error)));
    for (size_t i = 0; ok && families[i]; i++)
        ok = !chosen[i] || verify_family(&self, families[i], error);
    return ok;
}
