#include "ludex/query/query.h"

#include "ludex/base/number.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/permit.h"
#include "ludex/catalog/suggest.h"
#include "ludex/query/diagnose.h"
#include "ludex/rows/spreadsheet.h"
#include "ludex/rows/table.h"
#include "ludex/rows/trim.h"

#include <stdio.h>

const Option where_option = {
    .name = "where",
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
    .kind = OPTION_TEXT,
    .value = "COLUMNS",
    .help = "with --rank-by, rank apart each group of rows that agree in these",
};
const Option top_rank_option = {
    .name = "top",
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

const Option columns_option = {
    .name = "columns",
    .kind = OPTION_TEXT,
    .value = "A,B",
    .help = "give only these columns, in this order; in query and export also SQL expressions, as "
            "in 'label, l1 / l2 AS ratio'",
};

const Option limit_option = {
    .name = "limit",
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
    }
}

/* One query on its way to being SQL. */
typedef struct {
    Catalog *catalog;
    const char *view;
    const Arguments *arguments;
    RowRange part;
    const Cursor *shape; /* has the view's columns */
    UserSql sql;
} Query;

static void query_free(Query *query) { user_sql_free(&query->sql); }

/* Up to the first comma that is outside quotes and brackets. */
static Span first_item(const char *text) {
    const char *at = text;
    for (int depth = 0; *at && (*at != ',' || depth > 0); at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        const char *closing = strchr("'\"`", *at) ? strchr(at + 1, *at) : NULL;
        if (closing) at = closing;
    }
    return (Span){text, (size_t)(at - text)};
}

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

/* Before a ranking they follow the view's own columns, so each follows a comma. */
static bool add_columns(Query *query, bool ranked, Error *error) {
    bool any = ranked;
    const char *items = option_text(query->arguments, &columns_option);
    for (Span item; *items; items += item.length + (items[item.length] == ',')) {
        item = first_item(items);
        const Span text = span_trim(item);
        if (text.length == 0 || add_item(&query->sql, query->shape, text, &any, error)) continue;
        /* The rank is there already, unless the view has a column of that name too. */
        if (!ranked || !span_is(text, "rank")) return FAIL_AT(error, "--columns");
    }
    return any || FAIL(error, "--columns: it names no column");
}

/* Takes the last word off a text if it is one of these. */
static bool take_last(Span *text, const char *words) {
    size_t start = text->length;
    while (start > 0 && is_word(text->start[start - 1])) start--;
    if (start == 0 || !span_is_one_of(span_after(*text, start), words)) return false;
    *text = span_trim((Span){text->start, start});
    return true;
}

/* One key of --rank-by: "l2 desc" is the value l2, and the direction desc. */
typedef struct {
    Span value, direction;
    bool places_nulls;
} Key;

static Key key_of(Span text) {
    text = span_trim(text);
    Key key = {.value = text};
    Span shorter = text;
    key.places_nulls = take_last(&shorter, "first last") && take_last(&shorter, "nulls");
    if (key.places_nulls) key.value = shorter;
    take_last(&key.value, "asc desc");
    key.direction = span_after(text, key.value.length);
    return key;
}

/* The rows to rank have the view's columns and then those of --columns, so that a key can use the
 * names of both. SQLite says what those names are. */
typedef struct {
    Cursor *bare,
        *nested;         /* their SELECT alone, and as a subquery, which renames any that repeat */
    const Column *shown; /* the names that the user asked for */
    const Column *inner; /* and the names of the same in the subquery */
    size_t count;
} RankedColumns;

static void ranked_columns_free(RankedColumns *columns) {
    cursor_release(&columns->bare);
    cursor_release(&columns->nested);
}

/* As in ORDER BY, a key that is just a name means the column shown under that name. */
static void add_key_value(UserSql *sql, const char *flag, Span value,
                          const RankedColumns *columns) {
    const bool quoted = value.length > 2 && value.start[0] == '"';
    const Span name = quoted ? (Span){value.start + 1, value.length - 2} : value;
    size_t shown = 0;
    Error no_name;
    if (columns_find(columns->shown, columns->count, name, &shown, &no_name))
        sql_add_name(&sql->text, columns->inner[shown].name);
    else user_sql_add(sql, flag, value);
}

/* Lists of the keys' columns, for a window and for ORDER BY. */
typedef struct {
    Buffer groups, ranking; /* PARTITION BY the first, ORDER BY the second */
    Buffer order;           /* by group, and then by rank */
    int count;
} Keys;

static void keys_free(Keys *keys) {
    buffer_free(&keys->groups);
    buffer_free(&keys->ranking);
    buffer_free(&keys->order);
}

static bool is_constant(Span value) {
    int64_t number = 0;
    if (integer_parse(value.start, value.length, &number)) return true;
    if (value.length < 2 || value.start[0] != '\'') return false;
    return memchr(value.start + 1, '\'', value.length - 1) == value.start + value.length - 1;
}

/* Adds each key of --within or --rank-by to the SELECT, as a column of its own. */
static bool add_keys(Query *query, const Option *option, const RankedColumns *columns, Keys *keys,
                     Error *error) {
    const bool groups = option == &within_option;
    const char *flag = groups ? "--within" : "--rank-by";
    for (const char *rest = option_text(query->arguments, option); rest;) {
        const Span item = first_item(rest);
        rest = rest[item.length] == ',' ? rest + item.length + 1 : NULL;
        const Key key = key_of(item);
        if (is_constant(key.value))
            return FAIL(error, "%s: %.*s is the same for every row; name a column, without quotes",
                        flag, SPAN_SHOWN(key.value));
        buffer_add_text(&query->sql.text, ", (");
        add_key_value(&query->sql, flag, key.value, columns);
        buffer_printf(&query->sql.text, "\n) AS ludex_key_%d", ++keys->count);

        /* SQL sorts NULL first, but a row with no value has not won. */
        const char *nulls = groups || key.places_nulls ? "" : " NULLS LAST";
        char name[NUMBER_SIZE], sorted[128];
        snprintf(name, sizeof name, "ludex_key_%d", keys->count);
        snprintf(sorted, sizeof sorted, "%s%.*s%s", name, SPAN_SHOWN(key.direction), nulls);
        buffer_separate(&keys->order, ", ");
        buffer_add_text(&keys->order, sorted);
        Buffer *list = groups ? &keys->groups : &keys->ranking;
        buffer_separate(list, ", ");
        buffer_add_text(list, groups ? name : sorted);
    }
    return true;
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
static void add_limit(UserSql *sql, const Arguments *arguments, RowRange part) {
    const int64_t end = end_of(arguments, part);
    if (part.count >= 0)
        buffer_printf(&sql->text, " LIMIT (SELECT %lld) OFFSET %lld",
                      (long long)(end > part.first ? end - part.first : 0), (long long)part.first);
    else if (end >= 0) buffer_printf(&sql->text, " LIMIT %lld", (long long)end);
}

/* Adds the SELECT of the rows to rank, up to its FROM. */
static bool add_all_columns(Query *query, Error *error) {
    buffer_add_text(&query->sql.text, "SELECT *");
    return !option_given(query->arguments, &columns_option) || add_columns(query, true, error);
}

static bool name_columns(const Query *query, RankedColumns *columns, Error *error) {
    AUTO(query_free) Query probe = *query;
    probe.sql = (UserSql){0};
    if (!add_all_columns(&probe, error)) return false;
    user_sql_add_source(&probe.sql, query->catalog, query->view, &(Arguments){0});
    columns->bare = catalog_select(query->catalog, buffer_text(&probe.sql.text), NO_VALUES, error);
    if (!columns->bare) return user_sql_diagnose(query->catalog, &probe.sql, 0, error);

    AUTO(buffer_free) Buffer nested = {0};
    buffer_printf(&nested, "SELECT * FROM (%s)", buffer_text(&probe.sql.text));
    columns->nested = catalog_select(query->catalog, buffer_text(&nested), NO_VALUES, error);
    if (!columns->nested) return false;

    const size_t first = option_given(query->arguments, &columns_option) ? query->shape->width : 0;
    columns->shown = columns->bare->columns + first;
    columns->inner = columns->nested->columns + first;
    columns->count = columns->bare->width - first;
    return true;
}

/* Adds a subquery with all the columns and the keys. A row's rank depends only on the rows before
 * it, so where just the first are wanted they are picked here, and SQLite ranks no others. */
static bool add_rows_to_rank(Query *query, const RankedColumns *columns, Keys *keys, Error *error) {
    UserSql *sql = &query->sql;
    const Arguments *arguments = query->arguments;
    buffer_add_text(&sql->text, "(SELECT *");
    if (!add_keys(query, &within_option, columns, keys, error)) return false;
    if (!add_keys(query, &rank_by_option, columns, keys, error)) return false;
    buffer_add_text(&sql->text, " FROM (");
    if (!add_all_columns(query, error)) return false;
    user_sql_add_source(sql, query->catalog, query->view, arguments);
    buffer_add_text(&sql->text, ") AS ");
    sql_add_name(&sql->text, query->view);
    const bool wants_first = end_of(arguments, query->part) >= 0 &&
                             !first_given(arguments, OPTIONS(&order_by_option, &top_rank_option));
    if (wants_first) {
        buffer_printf(&sql->text, " ORDER BY %s", buffer_text(&keys->order));
        add_limit(sql, arguments, (RowRange){0, query->part.first + query->part.count});
    }
    buffer_add_text(&sql->text, ") AS ");
    sql_add_name(&sql->text, query->view);
    return buffer_check(&keys->order, error);
}

static bool add_ranked(Query *query, Error *error) {
    UserSql *sql = &query->sql;
    AUTO(ranked_columns_free) RankedColumns columns = {0};
    if (!name_columns(query, &columns, error)) return false;
    buffer_add_text(&sql->text, "SELECT rank() OVER ludex_order AS rank");
    for (size_t i = 0; i < columns.count; i++) {
        buffer_add_text(&sql->text, ", ");
        sql_add_name(&sql->text, columns.inner[i].name);
        buffer_add_text(&sql->text, " AS ");
        sql_add_name(&sql->text, columns.shown[i].name);
    }
    buffer_add_text(&sql->text, " FROM ");
    AUTO(keys_free) Keys keys = {0};
    if (!add_rows_to_rank(query, &columns, &keys, error)) return false;
    buffer_printf(&sql->text, " WINDOW ludex_order AS (%s%s ORDER BY %s)",
                  keys.groups.length > 0 ? "PARTITION BY " : "", buffer_text(&keys.groups),
                  buffer_text(&keys.ranking));
    if (!option_given(query->arguments, &order_by_option))
        buffer_printf(&sql->text, " ORDER BY %s", buffer_text(&keys.order));
    return buffer_check(&keys.groups, error) && buffer_check(&keys.ranking, error);
}

static bool add_unranked(Query *query, Error *error) {
    const Option *stray = first_given(query->arguments, OPTIONS(&within_option, &top_rank_option));
    if (stray) return FAIL(error, "--%s goes with --rank-by, which says what is best", stray->name);
    buffer_add_text(&query->sql.text, "SELECT ");
    if (!option_given(query->arguments, &columns_option)) buffer_add_char(&query->sql.text, '*');
    else if (!add_columns(query, false, error)) return false;
    user_sql_add_source(&query->sql, query->catalog, query->view, query->arguments);
    return true;
}

static bool add_select(Query *query, Error *error) {
    UserSql *sql = &query->sql;
    const Arguments *arguments = query->arguments;
    const int64_t top = option_integer(arguments, &top_rank_option);
    if (top > 0) buffer_add_text(&sql->text, "SELECT * FROM (");
    const bool ranked = option_given(arguments, &rank_by_option);
    if (!(ranked ? add_ranked(query, error) : add_unranked(query, error))) return false;
    const char *order_by = option_text(arguments, &order_by_option);
    if (order_by) user_sql_add_expression(sql, " ORDER BY ", "--order-by", order_by, "");
    if (top > 0) buffer_printf(&sql->text, ") WHERE rank <= %lld", (long long)top);
    add_limit(sql, arguments, query->part);
    return true;
}

/* What is asked about the rows: the SQL that goes round their SELECT. */
typedef struct {
    const char *before, *after;
} Question;

static const Question the_rows = {"", ""},
                      their_count = {"SELECT count(*) AS count FROM (", ")" UNORDERED};

static bool run_select(Catalog *catalog, const char *view, const Arguments *arguments,
                       RowRange part, Question question, Sink *rows, Error *error) {
    if (!catalog_require(catalog, view, error)) return false;
    AUTO(cursor_release)
    Cursor *shape = catalog_select_named(catalog, "SELECT * FROM ", view, "", error);
    if (!shape) return false;
    AUTO(query_free)
    Query query = {
        .catalog = catalog, .view = view, .arguments = arguments, .part = part, .shape = shape};
    buffer_add_text(&query.sql.text, question.before);
    if (!add_select(&query, error)) return false;
    buffer_add_text(&query.sql.text, question.after);
    return catalog_sql(catalog, &query.sql, arguments, rows, error);
}

static const RowRange every_row = {.count = -1};

/* Counting rows is far quicker than fetching them. Any fault or note is left to the query itself.
 */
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
    Table found = table_new();
    const bool ok =
        run_select(catalog, view, arguments, every_row, their_count, &found.sink, error);
    *count = ok ? as_integer(found.cells[0]) : 0;
    table_free(&found);
    return ok;
}

Sink *trim_as_flagged(Sink *next, const Arguments *arguments, Error *error) {
    const bool limited = option_given(arguments, &limit_option);
    if (!limited && !option_given(arguments, &columns_option)) return next;
    return trim_open(next, option_text(arguments, &columns_option),
                     limited ? option_integer(arguments, &limit_option) : -1, error);
}
