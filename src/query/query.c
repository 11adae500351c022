#include "ludex/query/query.h"

#include "ludex/catalog/families.h"
#include "ludex/catalog/permit.h"
#include "ludex/catalog/suggest.h"
#include "ludex/query/rank.h"
#include "ludex/rows/spreadsheet.h"
#include "ludex/rows/table.h"
#include "ludex/rows/trim.h"

#include <stdio.h>

const Option where_option = {
    .name = "where",
    .label = "Condition",
    .kind = OPTION_TEXT,
    .value = "EXPR",
    .repeats = true,
    .help = "keep the rows for which this SQL expression is true; may be repeated",
};

const Option rank_by_option = {
    .name = "rank-by",
    .kind = OPTION_TEXT,
    .value = "EXPR",
    .help = "sort by this, least first or 'EXPR desc', and add a column rank; ties share a rank",
};

const Option within_option = {
    .name = "within",
    .label = "Within each",
    .kind = OPTION_TEXT,
    .value = "COLUMNS",
    .help = "with --rank-by, rank apart each group of rows that agree in these",
};
const Option top_rank_option = {
    .name = "top",
    .label = "Keep ranks up to",
    .kind = OPTION_INTEGER,
    .value = "N",
    .least = 1,
    .most = INT64_MAX,
    .help = "with --rank-by, keep the rows of rank N or better; ties may make them more than N",
};
const Option order_by_option = {
    .name = "order-by",
    .kind = OPTION_TEXT,
    .value = "EXPR",
    .help = "sort as SQL's ORDER BY does",
};
const Option sort_option = {
    .name = "sort",
    .kind = OPTION_TEXT,
    .value = "COLUMN",
    .help = "last of all, sort the rows that are left by one of their columns, or 'COLUMN desc'",
};

const Option columns_option = {
    .name = "columns",
    .kind = OPTION_TEXT,
    .value = "A,B",
    .help = "give only these columns, in this order; in query and export also SQL expressions, as "
            "in 'label, l1 / l2 AS ratio'",
};

const Option limit_option = {
    .name = "limit",
    .label = "Most rows",
    .kind = OPTION_INTEGER,
    .value = "N",
    .most = INT64_MAX,
    .help = "give only the first N rows",
};

const Option count_option = {.name = "count", .help = "give the number of rows instead"};

/* NULL unless the view, which may be that of an attached catalog, has its order from its table. */
static const StoredOrder *stored_order_of(const char *view) {
    const char *dot = strchr(view, '.');
    for (size_t i = 0; families[i]; i++)
        for (const StoredOrder *order = families[i]->stored_orders; order && order->view; order++)
            if (same_name(order->view, dot ? dot + 1 : view)) return order;
    return NULL;
}

/* Such an index is in an order of its own, and SQLite may read the view through it. */
static bool has_users_index(Catalog *catalog, const char *view, const StoredOrder *stored) {
    AUTO(buffer_free) Buffer schema = {0};
    buffer_add(&schema, view, strlen(view) - strlen(stored->view));
    buffer_add_text(&schema, "sqlite_master");
    Error unreadable; /* the query itself will then say so */
    AUTO(cursor_release)
    Cursor *indexes =
        catalog_select_named(catalog, "SELECT tbl_name, name FROM ", buffer_text(&schema),
                             " WHERE type = 'index'", &unreadable);
    for (const Cell *index; (index = cursor_next(indexes));)
        if (same_name(as_text(index[0]), stored->table) && is_users_name(as_text(index[1])))
            return true;
    return false;
}

/* Only for an OR or an IN may SQLite fetch rows in pieces, and so out of their stored order. Taking
 * such a word in quotes for one does no harm. */
static bool may_fetch_in_pieces(const char *condition) {
    for (Span rest = span_of(condition), word; span_next_name(&rest, &word);)
        if (span_is_one_of(word, "or in")) return true;
    return false;
}

/* A condition is one value, so a comma outside its brackets is always a mistake. */
static bool has_decimal_comma(const char *condition) {
    const char *comma = condition + sql_first_item(condition).length;
    return comma > condition && *comma == ',' && is_digit(comma[-1]) && is_digit(comma[1]);
}

void user_sql_add_source(UserSql *sql, Catalog *catalog, const char *view,
                         const Arguments *arguments) {
    const StoredOrder *stored = stored_order_of(view);
    const bool sorts = stored && has_users_index(catalog, view, stored);
    buffer_add_text(&sql->text, sorts ? " FROM (SELECT * FROM " : " FROM ");
    sql_add_source(catalog, &sql->text, view);
    if (sorts) buffer_printf(&sql->text, " ORDER BY %s) AS %s", stored->order, stored->view);
    const char *where = NULL;
    for (size_t nth = 0; (where = option_nth(arguments, &where_option, nth)); nth++) {
        buffer_add_text(&sql->text, nth == 0 ? " WHERE " : " AND ");
        /* A plus keeps SQLite from using an index for the condition. */
        if (stored && may_fetch_in_pieces(where)) buffer_add_char(&sql->text, '+');
        user_sql_add_expression(sql, "(", "--where", where, ")");
        sql->has_decimal_comma |= has_decimal_comma(where);
    }
}

/* One query on its way to being SQL. */
typedef struct {
    Catalog *catalog;
    const char *view;
    const Arguments *arguments;
    RowRange part;
    bool all_columns;
    const Cursor *shape; /* has the view's columns; add_select sets it */
} Query;

static bool is_bare_name(Span text) {
    for (size_t i = 0; i < text.length; i++)
        if (!is_name_byte(text.start[i])) return false;
    return true;
}

/* To SQL, "label l2" is the labels under the name l2; more likely a comma is missing. */
static bool lacks_comma(const Cursor *shape, Span item) {
    Span first;
    size_t column = 0;
    Error unknown;
    return span_next(&item, " ", &first) && is_bare_name(span_trim(item)) &&
           columns_find(shape->columns, shape->width, first, &column, &unknown);
}

/* One item of --columns: a column's name, *, or an expression. */
static bool add_item(UserSql *sql, const Cursor *shape, Span item, bool *any, Error *error) {
    size_t first = 0, end = shape->width;
    if (!span_is(item, "*")) {
        const bool found = columns_find(shape->columns, shape->width, item, &first, error);
        if (!found && is_bare_name(item)) return false;
        if (!found && lacks_comma(shape, item))
            return FAIL(error, "'%.*s' needs a comma, or else AS, between its names",
                        SPAN_SHOWN(item));
        end = found ? first + 1 : first;
    }
    if (first == end) {
        buffer_add_text(&sql->text, *any ? ", " : "");
        user_sql_add(sql, "--columns", item);
        buffer_add_char(&sql->text, '\n');
    }
    for (size_t i = first; i < end; i++) {
        buffer_add_text(&sql->text, *any || i > first ? ", " : "");
        sql_add_name(&sql->text, shape->columns[i].name);
    }
    *any = true;
    return true;
}

/* Adds the columns that `items` names. After a rank, each follows a comma. */
static bool add_columns(UserSql *sql, const Query *query, const char *items, Error *error) {
    const bool ranked = option_given(query->arguments, &rank_by_option);
    bool any = ranked;
    for (Span item; *items; items += item.length + (items[item.length] == ',')) {
        item = sql_first_item(items);
        const Span text = span_trim(item);
        if (text.length == 0 || add_item(sql, query->shape, text, &any, error)) continue;
        /* The rank is there already, unless the view has a column of that name too. */
        if (!ranked || !span_is(text, "rank")) return FAIL_AT(error, "--columns");
    }
    if (!any) return FAIL(error, "--columns: it names no column");
    return !query->all_columns || add_item(sql, query->shape, span_of("*"), &any, error);
}

/* How many rows there are up to the end of the part, within any --limit; -1 for no end. */
static int64_t end_of(const Arguments *arguments, RowRange part) {
    const int64_t end = part.count < 0 ? -1 : part.first + part.count;
    if (!option_given(arguments, &limit_option)) return end;
    const int64_t limit = option_integer(arguments, &limit_option);
    return end < 0 || limit < end ? limit : end;
}

/* SQLite chooses its plan by any LIMIT that it can see, and another plan may put ties in another
 * order. The parts of one query must agree, so theirs is hidden. */
static void add_limit(Buffer *sql, const Arguments *arguments, RowRange part) {
    const int64_t end = end_of(arguments, part);
    if (part.count >= 0)
        buffer_printf(sql, " LIMIT (SELECT %lld) OFFSET %lld",
                      (long long)(end > part.first ? end - part.first : 0), (long long)part.first);
    else if (end >= 0) buffer_printf(sql, " LIMIT %lld", (long long)end);
}

static bool add_ranked(UserSql *sql, const Query *query, Error *error) {
    const Arguments *arguments = query->arguments;
    const char *items = option_text(arguments, &columns_option);
    AUTO(user_sql_free) UserSql columns = {0}, source = {0};
    if (!add_columns(&columns, query, items ? items : "*", error)) return false;
    user_sql_add_source(&source, query->catalog, query->view, arguments);
    const bool may_have_window = items && strchr(items, '('); /* which sees other rows */
    AUTO(buffer_free) Buffer limit = {0};
    if (!may_have_window && !first_given(arguments, OPTIONS(&order_by_option, &top_rank_option)))
        add_limit(&limit, arguments, (RowRange){0, query->part.first + query->part.count});
    const Ranking ranking = {.view = query->view,
                             .view_width = query->shape->width,
                             .rank_by = option_text(arguments, &rank_by_option),
                             .within = option_text(arguments, &within_option),
                             .order_by = option_text(arguments, &order_by_option),
                             .top = option_integer(arguments, &top_rank_option),
                             .items = items,
                             .may_have_window = may_have_window,
                             .columns = &columns,
                             .source = &source,
                             .limit = buffer_text(&limit)};
    return add_ranking(sql, query->catalog, &ranking, error);
}

static bool add_unranked(UserSql *sql, const Query *query, Error *error) {
    const Arguments *arguments = query->arguments;
    const Option *stray = first_given(arguments, OPTIONS(&within_option, &top_rank_option));
    if (stray) return FAIL(error, "--%s goes with --rank-by, which says what is best", stray->name);
    const char *items = option_text(arguments, &columns_option);
    buffer_add_text(&sql->text, items ? "SELECT " : "SELECT *");
    if (items && !add_columns(sql, query, items, error)) return false;
    user_sql_add_source(sql, query->catalog, query->view, arguments);
    const char *order_by = option_text(arguments, &order_by_option);
    if (order_by) user_sql_add_expression(sql, " ORDER BY ", "--order-by", order_by, "");
    return true;
}

static const RowRange every_row = {.count = -1};

static bool add_unsorted(UserSql *sql, Query query, Error *error) {
    if (!catalog_require(query.catalog, query.view, error)) return false;
    AUTO(cursor_release) Cursor *shape = catalog_select_all(query.catalog, query.view, error);
    if (!shape) return false;
    query.shape = shape;
    const bool ranked = option_given(query.arguments, &rank_by_option);
    if (!(ranked ? add_ranked : add_unranked)(sql, &query, error)) return false;
    add_limit(&sql->text, query.arguments, query.part);
    return true;
}

/* Adds the ORDER BY of --sort, for the rows of a SELECT. A fault in that is left to the query. */
static bool add_sort(Buffer *sql, const Query *query, const char *select, Error *error) {
    const char *sort = option_text(query->arguments, &sort_option);
    const bool falls = ends_with_any_case(sort, " desc");
    const Span name = {sort, strlen(sort) - (falls ? strlen(" desc") : 0)};
    AUTO(cursor_release) Cursor *shape = catalog_select(query->catalog, select, NO_VALUES, error);
    size_t column = 0;
    if (shape && !columns_find(shape->columns, shape->width, name, &column, error))
        return FAIL_AT(error, "--sort");
    buffer_printf(sql, " ORDER BY %zu%s", column + 1, falls ? " DESC" : "");
    return true;
}

static bool add_select(UserSql *sql, Query query, Error *error) {
    sql->skips_rows = query.part.first > 0 || end_of(query.arguments, query.part) == 0;
    if (!option_given(query.arguments, &sort_option)) return add_unsorted(sql, query, error);
    Query whole = query;
    whole.part = every_row;
    buffer_add_text(&sql->text, "SELECT * FROM (");
    const size_t start = sql->text.length;
    if (!add_unsorted(sql, whole, error) || !buffer_check(&sql->text, error)) return false;
    AUTO(buffer_free) Buffer order = {0};
    if (!add_sort(&order, &query, buffer_text(&sql->text) + start, error)) return false;
    buffer_printf(&sql->text, ")%s", buffer_text(&order));
    add_limit(&sql->text, &(Arguments){0}, query.part);
    return true;
}

bool query_can_sort(Catalog *catalog, const char *view, const Arguments *arguments) {
    AUTO(user_sql_free) UserSql plain = {0}, sorted = {0};
    const Query query = {catalog, view, arguments, .part = every_row};
    Error cause;
    return !add_unsorted(&plain, query, &cause) || add_select(&sorted, query, &cause);
}

bool user_sql_add_query(UserSql *sql, Catalog *catalog, const char *view,
                        const Arguments *arguments, bool all_columns, Error *error) {
    return add_select(sql, (Query){catalog, view, arguments, every_row, .all_columns = all_columns},
                      error);
}

/* What is asked about the rows: the SQL that goes round their SELECT. */
typedef struct {
    const char *before, *after;
} Question;

static const Question the_rows = {"", ""},
                      their_count = {"SELECT count(*) AS count FROM (", ")" UNORDERED};

static bool run_select(Catalog *catalog, const char *view, const Arguments *arguments,
                       RowRange part, Question question, Sink *rows, Error *error) {
    AUTO(user_sql_free) UserSql sql = {0};
    buffer_add_text(&sql.text, question.before);
    if (!add_select(&sql, (Query){catalog, view, arguments, .part = part}, error)) return false;
    buffer_add_text(&sql.text, question.after);
    return catalog_sql(catalog, &sql, arguments, rows, error);
}

/* Counting rows is far quicker than fetching them. Any fault or note is left to the real query. */
static bool check_fits_sheet(Catalog *catalog, const char *view, const Arguments *arguments,
                             Error *error) {
    char end[64]; /* a view may have no end */
    snprintf(end, sizeof end, ") LIMIT %d)", SPREADSHEET_ROWS);
    const Question count = {"SELECT count(*) FROM (SELECT 1 FROM (", end};
    AUTO(table_free) Table found = table_new();
    const bool muted = catalog->context->muted;
    catalog->context->muted = true;
    const bool counted = run_select(catalog, view, arguments, every_row, count, &found.sink, error);
    catalog->context->muted = muted;
    return !counted || spreadsheet_check_rows(as_integer(found.cells[0]), error);
}

bool catalog_query(Catalog *catalog, const char *view, const Arguments *arguments, Sink *rows,
                   Error *error) {
    const bool fills_sheet = rows->is_sheet && !option_given(arguments, &count_option);
    if (fills_sheet && !check_fits_sheet(catalog, view, arguments, error)) return false;
    return catalog_query_part(catalog, view, arguments, every_row, rows, error);
}

bool catalog_query_part(Catalog *catalog, const char *view, const Arguments *arguments,
                        RowRange part, Sink *rows, Error *error) {
    const bool count = option_given(arguments, &count_option);
    return run_select(catalog, view, arguments, count ? every_row : part,
                      count ? their_count : the_rows, rows, error);
}

bool catalog_query_count(Catalog *catalog, const char *view, const Arguments *arguments,
                         int64_t *count, Error *error) {
    AUTO(table_free) Table found = table_new();
    *count = 0;
    if (!run_select(catalog, view, arguments, every_row, their_count, &found.sink, error))
        return false;
    *count = as_integer(found.cells[0]);
    return true;
}

Sink *trim_as_flagged(Sink *next, const Arguments *arguments, Error *error) {
    const bool limited = option_given(arguments, &limit_option);
    if (!limited && !option_given(arguments, &columns_option)) return next;
    return trim_open(next, option_text(arguments, &columns_option),
                     limited ? option_integer(arguments, &limit_option) : -1, error);
}
