#include "ludex/query/watch.h"

#include "ludex/catalog/statement.h"
#include "ludex/query/functions.h"
#include "ludex/rows/table.h"

static bool is_aggregate(const char *name) {
    const Function *own = function_named(name);
    return own ? own->aggregate != NULL : is_one_of(name, "count sum avg min max group_concat");
}

void watch_observe(void *state, const char *name, const char *view) {
    Watch *watch = state;
    if (!view || is_users_name(view)) {
        watch->counts |= same_name(name, "count");
        watch->aggregates |= is_aggregate(name);
        return;
    }
    for (size_t i = 0; families[i]; i++)
        for (const Gap *gap = families[i]->gaps; gap && gap->views; gap++)
            if (is_one_of(view, gap->views))
                watch->gaps_read[i] |= UINT64_C(1) << (gap - families[i]->gaps);
}

/* Of no rows, a count is 0 and other aggregates are NULL. Only a stored column has a known type. */
static bool is_aggregate_of_nothing(const Watch *watch, const Cursor *rows, const Cell *row) {
    for (size_t i = 0; i < rows->width; i++) {
        const bool is_zero_count = watch->counts && as_integer(row[i]) == 0;
        if (rows->columns[i].type != CELL_NULL) return false;
        if (row[i].type != CELL_NULL && !is_zero_count) return false;
    }
    return watch->aggregates;
}

bool watch_pour(Watch *watch, Cursor *cursor, Sink *sink, Error *error) {
    AUTO(cursor_release) Cursor *rows = cursor;
    if (!sink_begin(sink, rows->columns, rows->width, error)) return false;
    watch->found_nothing = !sink->full;
    bool first = true;
    for (const Cell *row; !sink->full && (row = cursor_next(rows)); first = false) {
        watch->found_nothing = first && is_aggregate_of_nothing(watch, rows, row);
        if (!sink_row(sink, row, rows->width, error)) return false;
    }
    return cursor_check(rows, error);
}

/* Returns whether there was anything to say. */
static bool tell_gap(const Watch *watch, const Family *family, const Gap *gap) {
    if (!gap->needs && !watch->found_nothing) return false;
    Context *context = watch->catalog->context;
    Error no_family; /* the name was that of a user's WITH clause */
    AUTO(cursor_release)
    Cursor *found =
        catalog_selectf(watch->catalog, VALUES(cell_text(family->name)), &no_family,
                        "SELECT options, completeness, EXISTS (SELECT 1 FROM %s) AS has_rows "
                        "FROM catalog_families WHERE family = ?1",
                        gap->needs ? gap->views : "catalog_families");
    Row facts;
    if (!cursor_row(found, &facts)) return false;
    if (!row_integer(facts, "has_rows"))
        context_note(context, "%s is empty, since %s was generated with %s; it needs %s",
                     gap->views, family->name, row_text(facts, "options"), gap->needs);
    else if (watch->found_nothing)
        context_note(context, "this catalog holds only a part of what exists. %s %s.",
                     row_text(facts, "completeness"), gap->more);
    else return false;
    return true;
}

void watch_tell_gaps(const Watch *watch) {
    if (watch->catalog->attached) return; /* a view of that name may be another file's */
    for (size_t i = 0; families[i]; i++)
        for (uint64_t left = watch->gaps_read[i]; left; left &= left - 1)
            if (tell_gap(watch, families[i], &families[i]->gaps[__builtin_ctzll(left)])) break;
}

/* The plan says which view is read inside another loop. That is harmless when each reading finds a
 * few rows by an index, so the note also waits for SQLite's counts to show that it is not so. */

/* The columns of EXPLAIN QUERY PLAN. A line is under the one whose id is its parent. */
enum { LINE_ID, LINE_PARENT, LINE_TEXT = 3 };

static bool is_loop(const Cell *line) {
    const char *text = as_text(line[LINE_TEXT]);
    return starts_with(text, "SCAN ") || starts_with(text, "SEARCH ");
}

static bool is_in_correlated_subquery(const Table *plan, size_t place) {
    int64_t parent = as_integer(table_row(plan, place)[LINE_PARENT]);
    while (place-- > 0) {
        const Cell *line = table_row(plan, place);
        if (as_integer(line[LINE_ID]) != parent) continue;
        if (starts_with(as_text(line[LINE_TEXT]), "CORRELATED ")) return true;
        parent = as_integer(line[LINE_PARENT]);
    }
    return false;
}

static bool is_inside_join(const Table *plan, size_t place) {
    const int64_t parent = as_integer(table_row(plan, place)[LINE_PARENT]);
    while (place-- > 0) {
        const Cell *line = table_row(plan, place);
        if (as_integer(line[LINE_PARENT]) == parent && is_loop(line)) return true;
    }
    return false;
}

/* "horse_boards" of "SCAN horse_boards USING INDEX ...". */
static Span name_read(const Cell *loop) {
    const char *name = strchr(as_text(loop[LINE_TEXT]), ' ') + 1, *end = strstr(name, " USING ");
    return (Span){name, end ? (size_t)(end - name) : strlen(name)};
}

/* A tool, a bare SELECT of constants and a private table are no view that the user named. */
static bool reads_a_view(const Cell *loop) {
    const char *text = as_text(loop[LINE_TEXT]);
    const Span name = name_read(loop);
    const bool is_private = !is_users_name(name.start) && strstr(text, "_rows");
    return !is_private && !strstr(text, " VIRTUAL TABLE ") && !strstr(text, "CONSTANT ROW");
}

/* How likely a line is to be the slow one; 0 if it is not repeated at all. */
static int suspicion(const Table *plan, size_t place) {
    const Cell *line = table_row(plan, place);
    if (!is_loop(line) || !reads_a_view(line)) return 0;
    const bool correlated = is_in_correlated_subquery(plan, place);
    if (!correlated && !is_inside_join(plan, place)) return 0;
    const bool has_no_index = !strstr(as_text(line[LINE_TEXT]), " USING ");
    return 1 + correlated + 2 * has_no_index;
}

static void find_repeated_view(Watch *watch) {
    AUTO(table_free) Table plan = table_new();
    Error no_plan; /* the statement runs all the same */
    Cursor *lines = catalog_selectf(watch->catalog, NO_VALUES, &no_plan, "EXPLAIN QUERY PLAN %s",
                                    sqlite3_sql(watch->statement));
    if (!cursor_pour(lines, &plan.sink, &no_plan)) return;
    int most = 0;
    for (size_t place = 0; place < plan.height; place++) {
        const int found = suspicion(&plan, place);
        if (found <= most) continue;
        most = found;
        const Span name = name_read(table_row(&plan, place));
        watch->repeated_view.length = 0;
        buffer_add(&watch->repeated_view, name.start, name.length);
    }
}

/* Either whole scans have passed more rows than any view has, or each row that they passed has cost
 * hundreds of steps, which means a long walk along an index. */
static bool is_rereading(const Watch *watch) {
    enum { MANY_ROWS = 3000000, MANY_STEPS_A_ROW = 200 };
    const int64_t scanned =
        (unsigned)sqlite3_stmt_status(watch->statement, SQLITE_STMTSTATUS_FULLSCAN_STEP, 0);
    if (watch->steps < MANY_ROWS) return false;
    return scanned > MANY_ROWS || watch->steps > MANY_STEPS_A_ROW * scanned;
}

static void tell_if_slow(void *state) {
    Watch *watch = state;
    Catalog *catalog = watch->catalog;
    watch->steps += STEPS_PER_TICK;
    if (seconds_now() - watch->start < catalog->slow_seconds || !is_rereading(watch)) return;
    catalog->tick = NULL;
    context_note(catalog->context,
                 "this reads %s again for each row, and may take long; a window function, as in "
                 "min(x) OVER (PARTITION BY y), or --rank-by with --within reads it once",
                 buffer_text(&watch->repeated_view));
}

void watch_rescans(Watch *watch, sqlite3_stmt *statement) {
    watch->statement = statement;
    watch->start = seconds_now();
    find_repeated_view(watch);
    if (watch->repeated_view.length == 0) return;
    watch->catalog->tick = tell_if_slow;
    watch->catalog->tick_state = watch;
}

void watch_end(Watch *watch) {
    watch->catalog->tick = NULL;
    buffer_free(&watch->repeated_view);
}
