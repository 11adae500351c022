#include "ludex/catalog/verify_records.h"

#include "ludex/base/number.h"
#include "ludex/catalog/statement.h"

static bool check_keys_of(Catalog *catalog, const char *table, Check *check, Error *error) {
    enum { PARENT = 2 };
    Cursor *orphans =
        catalog_select_named(catalog, "PRAGMA main.foreign_key_check(", table, ")", error);
    const Cell *orphan = cursor_next(orphans);
    CHECK(check, !orphan, "a row of %s refers to no row of %s", table, as_text(orphan[PARENT]));
    return cursor_close(orphans, error);
}

bool verify_foreign_keys(Catalog *catalog, Audit *audit, Error *error) {
    Check check = {.name = "every foreign key finds its row"};
    Cursor *tables = catalog_select(catalog, internal_sql("keyed_tables"),
                                    VALUES(cell_text(audit->family)), error);
    bool ok = true;
    for (const Cell *table; ok && (table = cursor_next(tables));)
        ok = check_keys_of(catalog, as_text(table[0]), &check, error);
    if (!cursor_finish(tables, ok, error)) return false;
    return check.items == 0 || audit_report(audit, &check, error);
}

/* By the catalog's own list, so that a table that was dropped is missed. */
static bool is_recorded(Catalog *catalog, const char *table, int64_t *recorded, Error *error) {
    return catalog_integer(catalog, "SELECT 1 FROM catalog_object_rows WHERE name = ?1",
                           VALUES(cell_text(table)), recorded, error);
}

bool verify_counts(Catalog *catalog, Audit *audit, Error *error) {
    int64_t recorded = 0;
    if (!is_recorded(catalog, "catalog_count_rows", &recorded, error)) return false;
    if (!recorded) return true;
    Check check = {.name = "each view has as many rows as the catalog says"};
    Cursor *views = catalog_select(catalog, internal_sql("family_counts"),
                                   VALUES(cell_text(audit->family)), error);
    bool ok = true;
    for (const Cell *view; ok && (view = cursor_next(views));) {
        int64_t rows = 0;
        ok = catalog_count(catalog, as_text(view[0]), &rows, error);
        CHECK(&check, rows == as_integer(view[1]), "%s has %s", as_text(view[0]),
              with_commas(rows).text);
    }
    return cursor_finish(views, ok, error) && audit_report(audit, &check, error);
}

static bool is_link(const Cell *row, int64_t position, const Link *link) {
    return as_integer(row[0]) == position && same_text(as_text(row[1]), link->view) &&
           same_text(as_text(row[2]), link->column) &&
           same_text(as_text(row[3]), link->target_view) &&
           same_text(as_text(row[4]), link->target_column);
}

bool verify_links(Catalog *catalog, Audit *audit, const Link *links, Error *error) {
    int64_t recorded = 0;
    if (!is_recorded(catalog, "catalog_link_rows", &recorded, error)) return false;
    if (!recorded) return true;
    Check check = {.name = "the links between views are those that ludex declares"};
    Cursor *rows = catalog_select(catalog, internal_sql("family_links"),
                                  VALUES(cell_text(audit->family)), error);
    const Cell *row = cursor_next(rows);
    for (const Link *link = links; link && link->view; link++) {
        CHECK(&check, row && is_link(row, link - links + 1, link),
              "the link from %s.%s to %s is missing or wrong", link->view, link->column,
              link->target_view);
        if (row) row = cursor_next(rows);
    }
    CHECK(&check, !row, "a link from %s is left over", as_text(row[1]));
    return cursor_close(rows, error) && audit_report(audit, &check, error);
}
