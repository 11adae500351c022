#include "ludex/catalog/verify.h"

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

static bool check_digest(Verification *self, const char *recorded, Error *error) {
    Check check = {.name = "the rows have the digest that was stored with them"};
    Cursor *tables = noting_damage(
        self,
        catalog_select(self->catalog,
                       "SELECT name FROM catalog_object_rows WHERE family = ?1 AND kind = 'table'",
                       VALUES(cell_text(self->audit.family)), error));
    uint64_t digest = 0;
    bool ok = true;
    for (const Cell *table; ok && (table = cursor_next(tables));) {
        const char *name = as_text(table[0]);
        Cursor *rows = noting_damage(self, catalog_select_stored(self->catalog, name, error));
        ok = digest_cursor(rows, name, &digest, &check.items, error);
    }
    if (!same_text(digest_text(digest).text, recorded))
        check_fail(&check,
                   "a row was changed, added or deleted; 'ludex generate %s --like %s' restores it",
                   self->audit.family, self->catalog->path);
    return cursor_finish(tables, ok, error) && audit_report(&self->audit, &check, error);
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
    if (ok && version == family->version)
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
    if (ok && family != &self_family)
        ok = check_digest(self, as_text(row[DIGEST]), error) &&
             run_verifier(self, family, row, error);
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
    Verification self = {
        .audit = {.read = read_view, .context = catalog->context, .report = report},
        .catalog = catalog};
    bool ok = audit_begin(report, error) &&
              (!all || (check_pages(&self, error) && verify_family(&self, &self_family, error)));
    for (size_t i = 0; ok && families[i]; i++)
        ok = !chosen[i] || verify_family(&self, families[i], error);
    return ok;
}
