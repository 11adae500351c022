#include "ludex/catalog/user_table.h"

#include "ludex/base/number.h"
#include "ludex/catalog/append.h"
#include "ludex/catalog/dependents.h"
#include "ludex/catalog/insert.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/permit.h"
#include "ludex/catalog/suggest.h"

const Option into_option = {
    .name = "into",
    .kind = OPTION_TEXT,
    .value = "TABLE",
    .help = "store the rows as a table of your own in the catalog, which is made if there is none",
};

const Option replace_option = {.name = "replace",
                               .help = "with --into: replace the table if there is one"};
const Option append_option = {
    .name = "append",
    .help = "with --into: add to the table if there is one, matching columns by name"};

typedef enum { NAME_FREE, NAME_TABLE, NAME_VIEW, NAME_INDEX } NameUse;

static bool find_use(Catalog *catalog, const char *name, NameUse *use, Error *error) {
    static const char *const types[] = {
        [NAME_TABLE] = "table", [NAME_VIEW] = "view", [NAME_INDEX] = "index"};
    Cursor *found =
        catalog_select(catalog, internal_sql("use_of_name"), VALUES(cell_text(name)), error);
    const Cell *row = cursor_next(found);
    *use = NAME_FREE;
    for (NameUse type = NAME_TABLE; row && type <= NAME_INDEX; type++)
        if (same_text(as_text(row[0]), types[type])) *use = type;
    return cursor_close(found, error);
}

static bool check_target(Catalog *catalog, const Arguments *arguments, NameUse *use, Error *error) {
    const char *name = option_text(arguments, &into_option);
    if (!find_use(catalog, name, use, error)) return false;
    if (*use > NAME_TABLE)
        return FAIL(error, "%.80s is %s in %s, not a table; choose another name", name,
                    *use == NAME_VIEW ? "a view" : "an index", catalog->path);
    return *use == NAME_FREE || option_given(arguments, &replace_option) ||
           option_given(arguments, &append_option) ||
           FAIL(error,
                "%s has a table %.80s already; add --replace or --append, or choose another name",
                catalog->path, name);
}

bool into_check(Catalog *catalog, const Arguments *arguments, Error *error) {
    if (option_given(arguments, &replace_option) && option_given(arguments, &append_option))
        return FAIL(error, "give --replace or --append, not both");
    NameUse use = NAME_FREE;
    const bool ok = check_name_is_users(option_text(arguments, &into_option), error) &&
                    catalog_open(catalog, ACCESS_READ_IF_THERE, error) &&
                    check_target(catalog, arguments, &use, error);
    catalog_close(catalog);
    return ok;
}

static bool create_table(Catalog *catalog, const char *name, bool temporary,
                         const Delivery *delivery, Error *error) {
    Buffer columns = {0};
    for (size_t i = 0; i < delivery->width; i++) {
        buffer_add_text(&columns, i == 0 ? " (" : ", ");
        sql_add_name(&columns, delivery->columns[i].name);
        if (delivery->columns[i].type != CELL_NULL)
            buffer_printf(&columns, " %s", cell_type_name(delivery->columns[i].type));
    }
    buffer_add_char(&columns, ')');
    const bool ok = buffer_check(&columns, error) &&
                    catalog_run_named(catalog, temporary ? "CREATE TEMP TABLE " : "CREATE TABLE ",
                                      name, buffer_text(&columns), error);
    buffer_free(&columns);
    return ok;
}

static bool fill_table(Catalog *catalog, const char *name, Delivery *delivery, int64_t *rows,
                       Error *error) {
    Sink *inserter = inserter_open(catalog, name, false, NULL, error);
    const bool ok = inserter && sink_begin(inserter, delivery->columns, delivery->width, error) &&
                    delivery->pour(delivery, NULL, inserter, error) && sink_end(inserter, error);
    if (ok) *rows = inserter->rows;
    sink_free(inserter);
    return ok;
}

bool deliver_temporary(Catalog *catalog, const char *name, Delivery *delivery, Error *error) {
    int64_t rows = 0;
    return create_table(catalog, name, true, delivery, error) &&
           fill_table(catalog, name, delivery, &rows, error);
}

/* Its keys, checks and defaults are part of a table's own SQL, and go with it. */
static bool name_lost_constraints(Catalog *catalog, const char *name, Buffer *lost, Error *error) {
    Cursor *found =
        catalog_select(catalog, internal_sql("constrained_table"), VALUES(cell_text(name)), error);
    const Cell *row = cursor_next(found);
    if (row) {
        buffer_printf(lost,
                      "the constraints of %s were not kept; emptying it and --append would keep "
                      "them. It was: %s",
                      name, as_text(row[0]));
        buffer_add_char(lost, '\0');
    }
    return cursor_close(found, error);
}

/* `lost` gets a sentence and a NUL for each thing that the earlier table had, and this one lacks.
 */
static bool replace_table(Catalog *catalog, const char *name, Delivery *delivery, int64_t *rows,
                          Buffer *lost, Error *error) {
    Table dependents = table_new();
    AUTO(breakage_free) Breakage breakage = {0};
    Error unfit; /* a trigger that only another program can run is kept untried */
    bool ok = dependents_save(catalog, name, NULL, &dependents, error) &&
              breakage_begin(&breakage, catalog, name, error) &&
              name_lost_constraints(catalog, name, lost, error);
    const bool try_triggers = ok && dependents.height > 0 && triggers_fit(catalog, name, &unfit);
    ok = ok && catalog_run_named(catalog, "DROP TABLE IF EXISTS main.", name, "", error) &&
         create_table(catalog, name, false, delivery, error) &&
         fill_table(catalog, name, delivery, rows, error) &&
         dependents_restore(catalog, &dependents, name, try_triggers, lost, error) &&
         breakage_find(&breakage, catalog, name, lost, error);
    table_free(&dependents);
    return ok;
}

static void tell_what_was_stored(const Catalog *catalog, const char *name, const Delivery *delivery,
                                 Appended count, bool appended) {
    enum { MOST_NAMED = 30 };
    Buffer columns = {0};
    for (size_t i = 0; i < delivery->width && i < MOST_NAMED; i++) {
        const Column *column = &delivery->columns[i];
        buffer_separate(&columns, ", ");
        buffer_printf(&columns, "%.60s%s%s", column->name, column->type ? " " : "",
                      cell_type_name(column->type));
    }
    if (delivery->width > MOST_NAMED)
        buffer_printf(&columns, " and %zu more", delivery->width - MOST_NAMED);
    context_note(catalog->context, "%s %s row%s %s %s (%s)", appended ? "added" : "stored",
                 with_commas(count.added).text, plural(count.added), appended ? "to" : "in", name,
                 buffer_text(&columns));
    if (count.ignored > 0)
        context_note(catalog->context, "the triggers or constraints of %s ignored %s row%s", name,
                     with_commas(count.ignored).text, plural(count.ignored));
    if (count.removed > 0)
        context_note(catalog->context, "they took the place of %s row%s",
                     with_commas(count.removed).text, plural(count.removed));
    if (count.elsewhere > 0)
        context_note(catalog->context, "your triggers or foreign keys changed %s more row%s",
                     with_commas(count.elsewhere).text, plural(count.elsewhere));
    buffer_free(&columns);
}

bool into_deliver(Catalog *catalog, const Arguments *arguments, Delivery *delivery, Error *error) {
    const char *name = option_text(arguments, &into_option);
    NameUse use = NAME_FREE;
    Appended count = {0};
    Buffer lost = {0};
    bool ok = catalog_open(catalog, ACCESS_CREATE, error) &&
              check_target(catalog, arguments, &use, error);
    const bool appending = use == NAME_TABLE && option_given(arguments, &append_option);
    ok = ok &&
         (appending ? catalog_append(catalog, name, delivery, &count, error)
                    : replace_table(catalog, name, delivery, &count.added, &lost, error)) &&
         catalog_commit(catalog, error);
    catalog_close(catalog);
    if (ok) tell_what_was_stored(catalog, name, delivery, count, appending);
    if (ok) tell_what_was_lost(catalog, &lost);
    buffer_free(&lost);
    return ok;
}

bool catalog_drop(Catalog *catalog, const char *name, Error *error) {
    NameUse use = NAME_FREE;
    if (!check_name_is_users(name, error))
        return FAIL(error,
                    "%.80s is not a name of yours, and drop removes only your own tables and views",
                    name);
    AUTO(breakage_free) Breakage breakage = {0};
    Buffer lost = {0};
    const bool ok =
        catalog_open(catalog, ACCESS_WRITE, error) && catalog_require(catalog, name, error) &&
        find_use(catalog, name, &use, error) && breakage_begin(&breakage, catalog, name, error) &&
        catalog_run_named(catalog, use == NAME_VIEW ? "DROP VIEW " : "DROP TABLE ", name, "",
                          error) &&
        breakage_find(&breakage, catalog, name, &lost, error) && catalog_commit(catalog, error);
    catalog_close(catalog);
    if (ok)
        context_note(catalog->context, "dropped the %s %s", use == NAME_VIEW ? "view" : "table",
                     name);
    if (ok) tell_what_was_lost(catalog, &lost);
    buffer_free(&lost);
    return ok;
}
