#include "ludex/catalog/suggest.h"

#include "ludex/catalog/families.h"

void nearest_offer_rows(Catalog *catalog, const char *sql, Values values, Nearest *nearest) {
    Error ignored; /* a suggestion is a courtesy */
    Cursor *names = catalog_select(catalog, sql, values, &ignored);
    for (const Cell *row; (row = cursor_next(names));) nearest_offer(nearest, as_text(row[0]));
    cursor_close(names, &ignored);
}

void nearest_offer_tools(Nearest *nearest) {
    Buffer name = {0};
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++) {
            name.length = 0;
            tool_sql_name(*tool, &name);
            nearest_offer(nearest, buffer_text(&name));
        }
    buffer_free(&name);
}

bool fail_no_view(Catalog *catalog, const char *name, Error *error) {
    const Family *owner = family_owning(name);
    int64_t version = 0;
    Error unknown;
    if (owner && !catalog->missing)
        catalog_integer(catalog, "SELECT version FROM catalog_family_rows WHERE family = ?1",
                        VALUES(cell_text(owner->name)), &version, &unknown);
    if (version > 0)
        return FAIL(error,
                    "%s has no %s, since %s; 'ludex generate --like %s --db %s' brings it up to "
                    "date, and keeps all that is yours",
                    catalog->path, name,
                    version < owner->version || owner == &self_family ? "an earlier ludex made it"
                                                                      : "it was dropped",
                    catalog->path, catalog->path);
    if (owner && !catalog->missing)
        return FAIL(error, "%s has no %s yet; add it with 'ludex generate %s'", catalog->path, name,
                    owner->name);
    Nearest nearest = nearest_to(span_of(name));
    nearest_offer_rows(catalog, internal_sql("public_names"), NO_VALUES, &nearest);
    if (nearest.score == 0)
        return FAIL(
            error, "%s is temporary or attached, so a view or trigger of the catalog cannot use it",
            name);
    nearest_offer_tools(&nearest);
    if (catalog->missing && (owner || !nearest.close)) return fail_no_catalog(catalog, error);
    if (nearest.score == 0) return FAIL(error, "%s is a function; use it in 'ludex sql'", name);
    error_set(error, "no such view or table: %.80s", name);
    return nearest_suggest(&nearest, "", error) ? false
                                                : FAIL_ALSO(error, "; 'ludex list' shows them all");
}

bool catalog_require(Catalog *catalog, const char *name, Error *error) {
    bool there = false;
    return catalog_has(catalog, name, &there, error) &&
           (there || fail_no_view(catalog, name, error));
}
