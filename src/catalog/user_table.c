#include "ludex/catalog/user_table.h"

#include "ludex/base/number.h"
#include "ludex/catalog/dependents.h"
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

/* Adds "table", "view" or "index"; nothing if the name is free. */
static bool find_type(Catalog *catalog, const char *name, Buffer *type, Error *error) {
    return catalog_text(catalog, internal_sql("use_of_name"), VALUES(cell_text(name)), type, error);
}

static bool check_target(Catalog *catalog, const Arguments *arguments, bool *there, Error *error) {
    const char *name = option_text(arguments, &into_option);
    AUTO(buffer_free) Buffer type = {0};
    if (!find_type(catalog, name, &type, error)) return false;
    *there = type.length > 0;
    if (!*there) return true;
    if (!same_text(buffer_text(&type), "table"))
        return FAIL(error, "%.80s is %s in %s, not a table; choose another name", name,
                    same_text(buffer_text(&type), "view") ? "a view" : "an index", catalog->path);
    if (first_given(arguments, OPTIONS(&replace_option, &append_option))) return true;
    return FAIL(error,
                "%s has a table %.80s already; add --replace or --append, or choose another name",
                catalog->path, name);
}

bool into_check(Catalog *catalog, const Arguments *arguments, Error *error) {
    if (option_given(arguments, &replace_option) && option_given(arguments, &append_option))
        return FAIL(error, "give --replace or --append, not both");
    AUTO(catalog_release) Catalog *opened = catalog;
    if (!check_name_is_users(option_text(arguments, &into_option), error)) return false;
    if (!catalog_open(opened, ACCESS_READ_IF_THERE, error)) return false;
    bool there = false;
    return check_target(opened, arguments, &there, error);
}

/* Makes and fills a table. `create` is the SQL that comes before its name. */
static bool make_table(Catalog *catalog, const char *create, const char *name, Delivery *delivery,
                       int64_t *rows, Error *error) {
    AUTO(buffer_free) Buffer columns = {0};
    for (size_t i = 0; i < delivery->width; i++) {
        buffer_add_text(&columns, i == 0 ? " (" : ", ");
        sql_add_name(&columns, delivery->columns[i].name);
        if (delivery->columns[i].type != CELL_NULL)
            buffer_printf(&columns, " %s", cell_type_name(delivery->columns[i].type));
    }
    buffer_add_char(&columns, ')');
    if (!buffer_check(&columns, error)) return false;
    if (!catalog_run_named(catalog, create, name, buffer_text(&columns), error)) return false;
    AUTO(sink_release) Sink *inserter = inserter_open(catalog, name, false, NULL, error);
    if (!inserter || !sink_begin(inserter, delivery->columns, delivery->width, error)) return false;
    if (!delivery->pour(delivery->source, NULL, inserter, error)) return false;
    *rows = inserter->rows;
    return sink_end(inserter, error);
}

bool deliver_temporary(Catalog *catalog, const char *name, Delivery *delivery, Error *error) {
    int64_t rows = 0;
    return make_table(catalog, "CREATE TEMP TABLE ", name, delivery, &rows, error);
}

static bool replace_table(Catalog *catalog, const char *name, Delivery *delivery, int64_t *rows,
                          Breakage *breakage, Error *error) {
    AUTO(table_free) Table dependents = table_new();
    if (!dependents_save(catalog, name, NULL, &dependents, error)) return false;
    if (!breakage_begin(breakage, catalog, name, error)) return false;
    if (!breakage_add_constraints(breakage, error)) return false;
    Error unfit; /* a trigger that only another program can run is kept untried */
    const bool try_triggers = dependents.height > 0 && triggers_fit(catalog, name, &unfit);
    if (!catalog_run_named(catalog, "DROP TABLE IF EXISTS main.", name, "", error)) return false;
    if (!make_table(catalog, "CREATE TABLE ", name, delivery, rows, error)) return false;
    if (!dependents_restore(breakage, &dependents, try_triggers, error)) return false;
    return breakage_find(breakage, error);
}

static void tell_what_was_stored(const Catalog *catalog, const char *name, const Delivery *delivery,
                                 Appended count, bool appended) {
    enum { MOST_NAMED = 30 };
    AUTO(buffer_free) Buffer columns = {0};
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
}

bool into_deliver(Catalog *catalog, const Arguments *arguments, Delivery *delivery, Error *error) {
    const char *name = option_text(arguments, &into_option);
    AUTO(catalog_release) Catalog *opened = catalog;
    bool there = false;
    if (!catalog_open(opened, ACCESS_CREATE, error)) return false;
    if (!check_target(opened, arguments, &there, error)) return false;
    const bool appending = there && option_given(arguments, &append_option);
    Appended count = {0};
    AUTO(breakage_free) Breakage breakage = {0};
    const bool stored = appending
                            ? catalog_append(opened, name, delivery, &count, error)
                            : replace_table(opened, name, delivery, &count.added, &breakage, error);
    if (!stored || !catalog_commit(opened, error)) return false;
    tell_what_was_stored(opened, name, delivery, count, appending);
    breakage_tell(&breakage);
    return true;
}

bool catalog_drop(Catalog *catalog, const char *name, Error *error) {
    if (!is_users_name(name))
        return FAIL(error,
                    "%.80s is not a name of yours, and drop removes only your own tables and views",
                    name);
    AUTO(catalog_release) Catalog *opened = catalog;
    if (!catalog_open(opened, ACCESS_WRITE, error)) return false;
    AUTO(buffer_free) Buffer type = {0};
    if (!catalog_require(opened, name, error) || !find_type(opened, name, &type, error))
        return false;
    const bool is_view = same_text(buffer_text(&type), "view");
    AUTO(breakage_free) Breakage breakage = {0};
    if (!breakage_begin(&breakage, opened, name, error)) return false;
    if (!catalog_run_named(opened, is_view ? "DROP VIEW " : "DROP TABLE ", name, "", error))
        return false;
    if (!breakage_find(&breakage, error) || !catalog_commit(opened, error)) return false;
    context_note(opened->context, "dropped the %s %s", is_view ? "view" : "table", name);
    breakage_tell(&breakage);
    return true;
}
