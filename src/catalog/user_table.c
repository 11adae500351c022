#include "ludex/catalog/user_table.h"

#include "ludex/base/memory.h"
#include "ludex/base/number_format.h"
#include "ludex/base/number_parse.h"
#include "ludex/catalog/insert.h"
#include "ludex/catalog/open.h"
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

static bool check_is_users(const char *name, Error *error) {
    static const char *const prefixes[] = {"catalog_", "dice_",   "dobble_", "cube_",
                                           "horse_",   "sudoku_", "ludex_",  "sqlite_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with_any_case(name, prefixes[i]))
            return FAIL(
                error,
                "names that start with %s belong to %s, so %.80s cannot be yours; try my_%.80s",
                prefixes[i], i + 1 < COUNT_OF(prefixes) ? "ludex" : "SQLite", name, name);
    return true;
}

typedef enum { NAME_FREE, NAME_TABLE, NAME_VIEW, NAME_INDEX } NameUse;

static bool find_use(Catalog *catalog, const char *name, NameUse *use, Error *error) {
    int64_t found = 0;
    const bool ok = catalog_integer(catalog, internal_sql("use_of_name"), VALUES(cell_text(name)),
                                    &found, error);
    *use = (NameUse)found;
    return ok;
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
    const bool ok = check_is_users(option_text(arguments, &into_option), error) &&
                    catalog_open(catalog, ACCESS_READ_IF_THERE, error) &&
                    check_target(catalog, arguments, &use, error);
    catalog_close(catalog);
    return ok;
}

/* Stands before the inserter, because SQLite would quietly make 7 of '007' in a column of numbers.
 */
typedef struct {
    Sink sink;
    Sink *inserter;
    const Delivery *delivery;
    CellType *types; /* CELL_NULL for a column that takes anything as it is */
    Cell *cells;
    char (*texts)[NUMBER_SIZE];
} Fitter;

static Cell shortest_text(double value, char text[NUMBER_SIZE]) {
    double back = 0;
    size_t length = 0;
    for (int digits = USUAL_DIGITS; digits <= MAX_DIGITS && (length == 0 || back != value);
         digits++)
        real_parse(text, length = real_format(value, digits, text), '.', &back);
    return cell_span((Span){text, length});
}

static bool fit_row(Sink *sink, const Cell *cells, Error *error) {
    const Fitter *fitter = (Fitter *)sink;
    for (size_t i = 0; i < sink->width; i++) {
        const CellType type = fitter->types[i];
        const char *name = fitter->delivery->columns[i].name;
        const Cell cell = fitter->cells[i] = cells[i];
        double number = 0;
        if (cell.type == type || type == CELL_NULL) continue;
        if (cell.type == CELL_REAL && type == CELL_TEXT)
            fitter->cells[i] = shortest_text(cell.real, fitter->texts[i]);
        if (cell.type == CELL_INTEGER && type == CELL_REAL && !integer_fits_real(cell.integer))
            return FAIL(error,
                        "the column %.80s holds reals, and would round %s; store these rows in "
                        "another table",
                        name, with_commas(cell.integer).text);
        if (cell.type != CELL_TEXT) continue;
        const Span bare = span_trim(cell.text);
        if (type != CELL_BLOB || real_parse(bare.start, bare.length, '.', &number))
            return FAIL(error,
                        "the column %.80s holds numbers, and '%.*s' is text; mend it, or store "
                        "these rows in another table",
                        name, SPAN_SHOWN(cell.text));
    }
    return sink_row(fitter->inserter, fitter->cells, sink->width, error);
}

static bool create_table(Catalog *catalog, const char *name, const Delivery *delivery,
                         Error *error) {
    Buffer columns = {0};
    for (size_t i = 0; i < delivery->width; i++) {
        buffer_add_text(&columns, i == 0 ? " (" : ", ");
        sql_add_name(&columns, delivery->columns[i].name);
        if (delivery->columns[i].type != CELL_NULL)
            buffer_printf(&columns, " %s", cell_type_name(delivery->columns[i].type));
    }
    buffer_add_char(&columns, ')');
    const bool ok = buffer_check(&columns, error) &&
                    catalog_run_named(catalog, "CREATE TABLE ", name, buffer_text(&columns), error);
    buffer_free(&columns);
    return ok;
}

/* CELL_BLOB stands for a declared type such as DATE, which turns only numeric text into numbers. */
static bool find_types(Catalog *catalog, const char *name, const Delivery *delivery,
                       CellType *types, Error *error) {
    Cursor *shape = catalog_select_named(catalog, "SELECT * FROM ", name, "", error);
    bool ok = shape != NULL;
    for (size_t i = 0; ok && i < delivery->width; i++) {
        size_t index = 0;
        int64_t type = 0;
        if (!columns_find(shape->columns, shape->width, span_of(delivery->columns[i].name), &index,
                          error) &&
            columns_find(shape->columns, shape->width, span_of(delivery->typed[i].name), &index,
                         error))
            delivery->columns[i].name = delivery->typed[i].name;
        ok = (columns_find(shape->columns, shape->width, span_of(delivery->columns[i].name), &index,
                           error) ||
              FAIL_AT(error, "cannot append to %.80s", name)) &&
             catalog_integer(catalog, internal_sql("column_affinity"),
                             VALUES(cell_text(name), cell_text(shape->columns[index].name)), &type,
                             error);
        types[i] = (CellType)type;
    }
    return cursor_finish(shape, ok, error);
}

static void tell_what_was_stored(const Catalog *catalog, const char *name, const Delivery *delivery,
                                 const Fitter *fitter, bool appended) {
    enum { MOST_NAMED = 30 };
    Buffer columns = {0};
    for (size_t i = 0; i < delivery->width && i < MOST_NAMED; i++) {
        buffer_separate(&columns, ", ");
        buffer_printf(&columns, "%.60s%s%s", delivery->columns[i].name, fitter->types[i] ? " " : "",
                      fitter->types[i] == CELL_BLOB ? "NUMERIC" : cell_type_name(fitter->types[i]));
    }
    if (delivery->width > MOST_NAMED)
        buffer_printf(&columns, " and %zu more", delivery->width - MOST_NAMED);
    context_note(catalog->context, "%s %s row%s %s %s (%s)", appended ? "added" : "stored",
                 with_commas(fitter->sink.rows).text, plural(fitter->sink.rows),
                 appended ? "to" : "in", name, buffer_text(&columns));
    buffer_free(&columns);
}

bool into_deliver(Catalog *catalog, const Arguments *arguments, Delivery *delivery, Error *error) {
    const char *name = option_text(arguments, &into_option);
    const size_t width = delivery->width;
    Fitter fitter = {.sink = {.row = fit_row, .width = width}, .delivery = delivery};
    NameUse use = NAME_FREE;
    bool ok = (fitter.types = allocate(width, sizeof(CellType), error)) &&
              (fitter.cells = allocate(width, sizeof(Cell), error)) &&
              (fitter.texts = allocate(width, NUMBER_SIZE, error)) &&
              catalog_open(catalog, ACCESS_CREATE, error) &&
              check_target(catalog, arguments, &use, error);
    const bool appending = use == NAME_TABLE && option_given(arguments, &append_option);
    ok = ok &&
         (appending || (catalog_run_named(catalog, "DROP TABLE IF EXISTS ", name, "", error) &&
                        create_table(catalog, name, delivery, error))) &&
         find_types(catalog, name, delivery, fitter.types, error) &&
         (fitter.inserter = inserter_open(catalog, name, NULL, error)) &&
         sink_begin(fitter.inserter, delivery->columns, width, error) &&
         delivery->pour(delivery, fitter.types, &fitter.sink, error) &&
         sink_end(fitter.inserter, error);
    sink_free(fitter.inserter);
    ok = ok && catalog_commit(catalog, error);
    catalog_close(catalog);
    if (ok) tell_what_was_stored(catalog, name, delivery, &fitter, appending);
    free(fitter.types);
    free(fitter.cells);
    free(fitter.texts);
    return ok;
}

bool catalog_drop(Catalog *catalog, const char *name, Error *error) {
    NameUse use = NAME_FREE;
    if (!check_is_users(name, error))
        return FAIL(error,
                    "%.80s is not a name of yours, and drop removes only your own tables and views",
                    name);
    const bool ok = catalog_open(catalog, ACCESS_WRITE, error) &&
                    catalog_require(catalog, name, error) && find_use(catalog, name, &use, error) &&
                    catalog_run_named(catalog, use == NAME_VIEW ? "DROP VIEW " : "DROP TABLE ",
                                      name, "", error) &&
                    catalog_commit(catalog, error);
    catalog_close(catalog);
    if (ok)
        context_note(catalog->context, "dropped the %s %s", use == NAME_VIEW ? "view" : "table",
                     name);
    return ok;
}
