#include "ludex/query/query.h"

#include "ludex/base/number_parse.h"
#include "ludex/catalog/suggest.h"
#include "ludex/rows/table.h"
#include "ludex/rows/trim.h"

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

void user_sql_add_source(UserSql *sql, const Catalog *catalog, const char *view,
                         const Arguments *arguments) {
    buffer_add_text(&sql->text, " FROM ");
    sql_add_source(catalog, &sql->text, view);
    const char *where = NULL;
    for (size_t nth = 0; (where = option_nth(arguments, &where_option, nth)); nth++)
        user_sql_add_expression(sql, nth == 0 ? " WHERE (" : " AND (", "--where", where, ")");
}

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

/* After a rank, each follows a comma. */
static bool add_columns(Catalog *catalog, const char *view, const char *items, bool ranked,
                        UserSql *sql, Error *error) {
    Cursor *shape = catalog_select_named(catalog, "SELECT * FROM ", view, "", error);
    if (!shape) return false;
    bool ok = true, any = ranked;
    for (Span item; ok && *items; items += item.length + (items[item.length] == ',')) {
        item = first_item(items);
        const Span text = span_trim(item);
        /* The rank is there already, unless the view has a column of that name too. */
        ok = text.length == 0 || add_item(sql, shape, text, &any, error) ||
             (ranked && span_is(text, "rank"));
    }
    ok = ok && (any || FAIL(error, "it names no column"));
    return cursor_finish(shape, ok, error) || FAIL_AT(error, "--columns");
}

/* Takes the last word off a text if it is one of these. */
static bool take_last(Span *text, const char *words) {
    size_t start = text->length;
    while (start > 0 && is_word(text->start[start - 1])) start--;
    if (start == 0 || !span_is_one_of(span_after(*text, start), words)) return false;
    *text = span_trim((Span){text->start, start});
    return true;
}

/* The expression that --columns gives this name with AS; or else the text itself. */
static Span expression_named(Span name, const char *items) {
    for (Span item; items && *items; items += item.length + (items[item.length] == ',')) {
        item = first_item(items);
        Span text = span_trim(item);
        const bool named = text.length > name.length &&
                           edit_distance(span_after(text, text.length - name.length), name) == 0;
        text.length -= named ? name.length : 0;
        const bool apart = named && is_space(text.start[text.length - 1]);
        text = span_trim(text);
        if (apart && take_last(&text, "as")) return text;
    }
    return name;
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

/* Adds each key to the SELECT as a column of its own, and how to sort by those to `order`. */
static bool add_keys(UserSql *sql, const Arguments *arguments, Buffer *order, Error *error) {
    const char *keys = option_text(arguments, &rank_by_option),
               *columns = option_text(arguments, &columns_option);
    for (int number = 1;; number++) {
        const Span text = first_item(keys);
        const Key key = key_of(text);
        int64_t constant = 0;
        const bool quoted = key.value.length > 1 && key.value.start[0] == '\'' &&
                            memchr(key.value.start + 1, '\'', key.value.length - 1) ==
                                key.value.start + key.value.length - 1;
        if (quoted || integer_parse(key.value.start, key.value.length, &constant))
            return FAIL(error,
                        "--rank-by: %.*s is the same for every row; name a column, without quotes",
                        SPAN_SHOWN(key.value));
        buffer_add_text(&sql->text, ", (");
        user_sql_add(sql, "--rank-by", expression_named(key.value, columns));
        buffer_printf(&sql->text, "\n) AS ludex_key_%d", number);
        buffer_separate(order, ", ");
        /* SQL sorts NULL first, but a row with no value has not won. */
        buffer_printf(order, "ludex_key_%d%.*s%s", number, SPAN_SHOWN(key.direction),
                      key.places_nulls ? "" : " NULLS LAST");
        keys += text.length;
        if (*keys++ != ',') return buffer_check(order, error);
    }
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

/* A row's rank depends only on the rows before it. So unless --order-by asks for others, the first
 * rows are picked before the ranking, which SQLite would otherwise do for all. */
static bool add_ranked(Catalog *catalog, const char *view, const Arguments *arguments,
                       RowRange part, UserSql *sql, Error *error) {
    Buffer order = {0};
    buffer_add_text(&sql->text, "rank() OVER ludex_order AS rank");
    const char *columns = option_text(arguments, &columns_option);
    bool ok = add_columns(catalog, view, columns ? columns : "*", true, sql, error);
    buffer_add_text(&sql->text, " FROM (SELECT *");
    /* So that --where can use the names that --columns gives. */
    const bool renames = columns && (strstr(columns, " AS ") || strstr(columns, " as ")) &&
                         option_given(arguments, &where_option);
    ok = ok && (!renames || add_columns(catalog, view, columns, true, sql, error));
    ok = ok && add_keys(sql, arguments, &order, error);
    user_sql_add_source(sql, catalog, view, arguments);
    const bool may_see_other_rows = columns && strchr(columns, '('); /* as avg(l2) OVER () does */
    if (end_of(arguments, part) >= 0 && !option_given(arguments, &order_by_option) &&
        !may_see_other_rows) {
        buffer_printf(&sql->text, " ORDER BY %s", buffer_text(&order));
        add_limit(sql, arguments, (RowRange){0, part.first + part.count});
    }
    buffer_add_text(&sql->text, ") AS ");
    sql_add_name(&sql->text, view);
    buffer_printf(&sql->text, " WINDOW ludex_order AS (ORDER BY %s)", buffer_text(&order));
    buffer_free(&order);
    return ok;
}

static bool build_select(Catalog *catalog, const char *view, const Arguments *arguments,
                         RowRange part, UserSql *sql, Error *error) {
    const bool ranked = option_given(arguments, &rank_by_option);
    const char *order_by = option_text(arguments, &order_by_option);
    const char *columns = option_text(arguments, &columns_option);
    buffer_add_text(&sql->text, "SELECT ");
    if (ranked) {
        if (!add_ranked(catalog, view, arguments, part, sql, error)) return false;
    } else {
        if (!columns) buffer_add_char(&sql->text, '*');
        else if (!add_columns(catalog, view, columns, false, sql, error)) return false;
        user_sql_add_source(sql, catalog, view, arguments);
    }
    if (order_by) user_sql_add_expression(sql, " ORDER BY ", "--order-by", order_by, "");
    else if (ranked) buffer_add_text(&sql->text, " ORDER BY 1");
    add_limit(sql, arguments, part);
    return true;
}

static bool run_select(Catalog *catalog, const char *view, const Arguments *arguments,
                       RowRange part, bool count, Sink *rows, Error *error) {
    UserSql sql = {0};
    if (count) buffer_add_text(&sql.text, "SELECT count(*) AS count FROM (");
    bool ok = catalog_require(catalog, view, error) &&
              build_select(catalog, view, arguments, part, &sql, error);
    if (count) buffer_add_text(&sql.text, ")" UNORDERED);
    ok = ok && catalog_sql(catalog, &sql, arguments, rows, error);
    user_sql_free(&sql);
    return ok;
}

static const RowRange every_row = {.count = -1};

bool catalog_query(Catalog *catalog, const char *view, const Arguments *arguments, Sink *rows,
                   Error *error) {
    return catalog_query_part(catalog, view, arguments, every_row, rows, error);
}

bool catalog_query_part(Catalog *catalog, const char *view, const Arguments *arguments,
                        RowRange part, Sink *rows, Error *error) {
    const bool count = option_given(arguments, &count_option);
    return run_select(catalog, view, arguments, count ? every_row : part, count, rows, error);
}

bool catalog_query_count(Catalog *catalog, const char *view, const Arguments *arguments,
                         int64_t *count, Error *error) {
    Table found = table_new();
    const bool ok = run_select(catalog, view, arguments, every_row, true, &found.sink, error);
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
