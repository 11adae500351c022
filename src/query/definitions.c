#include "ludex/query/watch.h"

#include "ludex/catalog/dependents.h"
#include "ludex/query/functions.h"

/* ALTER TABLE does not say what a table is renamed to. */
static bool check_names(Catalog *catalog, Error *error) {
    const char *sql = catalog->access < ACCESS_WRITE
                          ? "SELECT name FROM sqlite_temp_master WHERE name NOT GLOB 'sqlite_*'"
                          : internal_sql("users_tables");
    AUTO(cursor_release) Cursor *names = catalog_select(catalog, sql, NO_VALUES, error);
    for (const Cell *name; (name = cursor_next(names));)
        if (!check_name_is_users(as_text(name[0]), error)) return false;
    return cursor_check(names, error);
}

/* A trigger's own statements are looked at only when it would run, perhaps in another program. */
static bool check_trigger(Permit *permit, Error *error) {
    Error unfit;
    triggers_fit(permit->catalog, buffer_text(&permit->new_trigger_table), &unfit);
    if (permit->refused) *error = permit->refusal;
    return !permit->refused;
}

static void find_own_function(void *state, const char *name, const char *view) {
    (void)view;
    Buffer *found = state;
    if (found->length == 0 && is_ludex_function(name)) buffer_add_text(found, name);
}

/* SQLite stores a view without looking at it. */
static void tell_of_view(Permit *permit) {
    Catalog *catalog = permit->catalog;
    const char *view = buffer_text(&permit->new_view);
    AUTO(buffer_free) Buffer function = {0};
    permit->observe = find_own_function;
    permit->state = &function;
    Error cause;
    Cursor *rows = catalog_select_named(catalog, "SELECT * FROM main.", view, "", &cause);
    if (!cursor_close(rows, &cause))
        context_note(catalog->context, "the view %s cannot be read yet: %s", view, cause.message);
    else if (function.length > 0)
        context_note(catalog->context,
                     "the view %s uses %s, so other programs must load ludex.so to read it", view,
                     buffer_text(&function));
    permit->observe = NULL;
}

/* SQLite takes a key to a view, and then refuses every row. `name` is the table or view that is
 * new.
 */
static bool check_keys(Catalog *catalog, const Buffer *name, bool refuses, Error *error) {
    if (name->length == 0) return true;
    AUTO(buffer_free) Buffer view = {0};
    if (!catalog_text(catalog, internal_sql("views_referred_to"), VALUES(cell_buffer(name)), &view,
                      error))
        return false;
    if (view.length == 0) return true;
    error_set(error,
              "a foreign key cannot refer to a view, and %.80s is one; leave out REFERENCES, or "
              "refer to a table of your own",
              buffer_text(&view));
    if (!refuses) context_note(catalog->context, "%s", error->message);
    return !refuses;
}

bool definitions_check(Permit *permit, Error *error) {
    Catalog *catalog = permit->catalog;
    /* A dump, which turns the keys off, must still load. */
    if (!check_keys(catalog, &permit->defined_table, !catalog->foreign_keys_off, error))
        return false;
    if (!check_keys(catalog, &permit->new_view, false, error)) return false;
    if (permit->new_view.length > 0) tell_of_view(permit);
    if (permit->alters && !check_names(catalog, error)) return false;
    return permit->new_trigger_table.length == 0 || check_trigger(permit, error);
}
