#include "ludex/query/rescan.h"

#include "ludex/catalog/permit.h"
#include "ludex/catalog/statement.h"
#include "ludex/rows/table.h"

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

static void find_repeated_view(RescanWatch *watch) {
    AUTO(buffer_free) Buffer sql = {0};
    buffer_printf(&sql, "EXPLAIN QUERY PLAN %s", sqlite3_sql(watch->statement));
    AUTO(table_free) Table plan = table_new();
    Error no_plan; /* the statement runs all the same */
    Cursor *lines = catalog_select(watch->catalog, buffer_text(&sql), NO_VALUES, &no_plan);
    if (!cursor_pour(lines, &plan.sink, &no_plan)) return;
    int most = 0;
    for (size_t place = 0; place < plan.height; place++) {
        const int found = suspicion(&plan, place);
        if (found <= most) continue;
        most = found;
        const Span name = name_read(table_row(&plan, place));
        watch->view.length = 0;
        buffer_add(&watch->view, name.start, name.length);
    }
}

/* Either whole scans have passed more rows than any view has, or each row that they passed has cost
 * hundreds of steps, which means a long walk along an index. */
static bool is_rereading(const RescanWatch *watch) {
    enum { MANY_ROWS = 3000000, MANY_STEPS_A_ROW = 200 };
    const int64_t scanned =
        (unsigned)sqlite3_stmt_status(watch->statement, SQLITE_STMTSTATUS_FULLSCAN_STEP, 0);
    if (watch->steps < MANY_ROWS) return false;
    return scanned > MANY_ROWS || watch->steps > MANY_STEPS_A_ROW * scanned;
}

static void tell_if_slow(void *state) {
    RescanWatch *watch = state;
    Catalog *catalog = watch->catalog;
    watch->steps += STEPS_PER_TICK;
    if (seconds_now() - watch->start < catalog->slow_seconds || !is_rereading(watch)) return;
    catalog->tick = NULL;
    context_note(catalog->context,
                 "this reads %s again for each row, and may take long; a window function, as in "
                 "min(x) OVER (PARTITION BY y), or --rank-by with --within reads it once",
                 buffer_text(&watch->view));
}

void rescan_watch(RescanWatch *watch, Catalog *catalog, sqlite3_stmt *statement) {
    *watch = (RescanWatch){.catalog = catalog, .statement = statement, .start = seconds_now()};
    find_repeated_view(watch);
    if (watch->view.length == 0) return;
    catalog->tick = tell_if_slow;
    catalog->tick_state = watch;
}

void rescan_end(RescanWatch *watch) {
    if (watch->catalog) watch->catalog->tick = NULL;
    buffer_free(&watch->view);
}
