#include "ludex/catalog/suggest.h"

#include "ludex/catalog/families.h"
#include "ludex/catalog/schema.h"

static void take_if_nearer(void *nearest, const char *name) { nearest_offer(nearest, name); }

Chooser chooser_of_nearest(Nearest *nearest) { return (Chooser){take_if_nearer, nearest}; }

void offer_rows(Catalog *catalog, const char *sql, Values values, Chooser chooser) {
    Error ignored;
    AUTO(cursor_release) Cursor *names = catalog_select(catalog, sql, values, &ignored);
    for (const Cell *row; (row = cursor_next(names));) chooser.take(chooser.state, as_text(row[0]));
}

/* The statement cannot be prepared, so each of its words is tried as a table. */
void offer_columns(Catalog *catalog, const char *statement, Chooser chooser) {
    enum { MOST_WORDS = 2000 };
    static const char sql[] = "SELECT name FROM pragma_table_xinfo(?1)";
    Span rest = span_of(statement), word;
    for (int words = 0; words < MOST_WORDS && span_next_name(&rest, &word); words++)
        offer_rows(catalog, sql, VALUES(cell_span(word)), chooser);
}

void offer_tools(Nearest *nearest) {
    for (size_t i = 0; tool_numbered(i); i++) {
        AUTO(buffer_free) Buffer name = {0};
        tool_sql_name(tool_numbered(i), &name);
        nearest_offer(nearest, buffer_text(&name));
    }
}

static bool fail_not_stored(Catalog *catalog, const Family *owner, const char *name, Error *error) {
    static const char sql[] = "SELECT version FROM catalog_family_rows WHERE family = ?1";
    const char *path = catalog->path;
    int64_t version = 0;
    catalog_integer(catalog, sql, VALUES(cell_text(owner->name)), &version, error);
    if (version <= 0)
        return FAIL(error, "%s has no %s yet; add it with 'ludex generate %s'", path, name,
                    owner->name);
    const bool outdated = version < owner->version || owner == &self_family;
    return FAIL(error,
                "%s has no %s, since %s; 'ludex generate --like %s --db %s' brings it up to "
                "date, and keeps all that is yours",
                path, name, outdated ? "an earlier ludex made it" : "it was dropped", path, path);
}

bool fail_no_view(Catalog *catalog, const char *name, Error *error) {
    const Family *owner = family_owning(name);
    if (owner && !catalog->missing) return fail_not_stored(catalog, owner, name, error);
    Nearest nearest = nearest_to(span_of(name));
    offer_rows(catalog, internal_sql("public_names"), NO_VALUES, chooser_of_nearest(&nearest));
    if (nearest.score == 0)
        return FAIL(
            error, "%s is temporary or attached, so a view or trigger of the catalog cannot use it",
            name);
    offer_tools(&nearest);
    if (catalog->missing && (owner || !nearest.close)) return fail_no_catalog(catalog, error);
    if (nearest.score == 0) return FAIL(error, "%s is a function; use it in 'ludex sql'", name);
    error_set(error, "no such view or table: %.80s", name);
    if (nearest_suggest(&nearest, "", error)) return false;
    return FAIL_ALSO(error, "; 'ludex list' shows them all");
}

bool catalog_require(Catalog *catalog, const char *name, Error *error) {
    bool there = false;
    if (!catalog_has(catalog, name, &there, error)) return false;
    return there || fail_no_view(catalog, name, error);
}
