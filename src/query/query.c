#include "ludex/query/query.h"

#include "ludex/base/number_parse.h"
#include "ludex/catalog/suggest.h"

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
    .help = "give only these columns, in this order",
};

const Option limit_option = {
    .name = "limit",
    .kind = OPTION_INTEGER,
    .value = "N",
    .most = INT64_MAX,
    .help = "give only the first N rows",
};

const Option count_option = {.name = "count", .help = "give the number of rows instead"};

void user_sql_add_source(UserSql *sql, const char *view, const Arguments *arguments) {
    buffer_add_text(&sql->text, " FROM ");
    sql_add_name(&sql->text, view);
    const char *where = NULL;
    for (size_t nth = 0; (where = option_nth(arguments, &where_option, nth)); nth++)
        user_sql_add_expression(sql, nth == 0 ? " WHERE (" : " AND (", "--where", where, ")");
}

/* Adds the columns that `names` lists, or with NULL all. After a rank, each follows a comma. */
static bool add_columns(Catalog *catalog, const char *view, const char *names, bool ranked,
                        Buffer *sql, Error *error) {
    Cursor *shape = catalog_select_named(catalog, "SELECT * FROM ", view, "", error);
    bool ok = shape != NULL, any = ranked;
    for (size_t i = 0; ok && !names && i < shape->width; i++, any = true) {
        if (any) buffer_add_text(sql, ", ");
        sql_add_name(sql, shape->columns[i].name);
    }
    for (Span rest = span_of(names ? names : ""), name; ok && span_next(&rest, ",", &name);) {
        size_t index = 0;
        if (!columns_find(shape->columns, shape->width, span_trim(name), &index, error)) {
            ok = ranked && span_is(span_trim(name), "rank"); /* that one is there already */
            continue;
        }
        if (any) buffer_add_text(sql, ", ");
        sql_add_name(sql, shape->columns[index].name);
        any = true;
    }
    ok = ok && (any || FAIL(error, "it names no column"));
    return cursor_finish(shape, ok, error) || (names && FAIL_AT(error, "--columns"));
}

/* Up to the first comma that is outside quotes and parentheses. */
static Span first_key(const char *text) {
    const char *at = text;
    for (int depth = 0; *at && (*at != ',' || depth > 0); at++) {
        depth += (*at == '(') - (*at == ')');
        const char *closing = strchr("'\"`", *at) ? strchr(at + 1, *at) : NULL;
        if (closing) at = closing;
    }
    return (Span){text, (size_t)(at - text)};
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

/* Adds each key to the SELECT as a column of its own, and how to sort by those to `order`. */
static bool add_keys(UserSql *sql, const char *keys, Buffer *order, Error *error) {
    for (int number = 1;; number++) {
        const Span text = first_key(keys);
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
        user_sql_add(sql, "--rank-by", key.value);
        buffer_printf(&sql->text, "\n) AS ludex_key_%d", number);
        buffer_separate(order, ", ");
        /* SQL sorts NULL first, but a row with no value has not won. */
        buffer_printf(order, "ludex_key_%d%.*s%s", number, SPAN_SHOWN(key.direction),
                      key.places_nulls ? "" : " NULLS LAST");
        keys += text.length;
        if (*keys++ != ',') return buffer_check(order, error);
    }
}

static void add_limit(UserSql *sql, const Arguments *arguments) {
    if (option_given(arguments, &limit_option))
        buffer_printf(&sql->text, " LIMIT %lld",
                      (long long)option_integer(arguments, &limit_option));
}

/* A row's rank depends only on the rows before it. So unless --order-by asks for others, the first
 * rows are picked before the ranking, which SQLite would otherwise do for all. */
static bool add_ranked(Catalog *catalog, const char *view, const Arguments *arguments, UserSql *sql,
                       Error *error) {
    Buffer order = {0};
    buffer_add_text(&sql->text, "rank() OVER ludex_order AS rank");
    bool ok = add_columns(catalog, view, option_text(arguments, &columns_option), true, &sql->text,
                          error);
    buffer_add_text(&sql->text, " FROM (SELECT *");
    ok = ok && add_keys(sql, option_text(arguments, &rank_by_option), &order, error);
    user_sql_add_source(sql, view, arguments);
    if (option_given(arguments, &limit_option) && !option_given(arguments, &order_by_option)) {
        buffer_printf(&sql->text, " ORDER BY %s", buffer_text(&order));
        add_limit(sql, arguments);
    }
    buffer_add_text(&sql->text, ") AS ");
    sql_add_name(&sql->text, view);
    buffer_printf(&sql->text, " WINDOW ludex_order AS (ORDER BY %s)", buffer_text(&order));
    buffer_free(&order);
    return ok;
}

static bool build_select(Catalog *catalog, const char *view, const Arguments *arguments,
                         UserSql *sql, Error *error) {
    const bool ranked = option_given(arguments, &rank_by_option);
    const char *order_by = option_text(arguments, &order_by_option);
    const char *columns = option_text(arguments, &columns_option);
    buffer_add_text(&sql->text, "SELECT ");
    if (ranked) {
        if (!add_ranked(catalog, view, arguments, sql, error)) return false;
    } else {
        if (!columns) buffer_add_char(&sql->text, '*');
        else if (!add_columns(catalog, view, columns, false, &sql->text, error)) return false;
        user_sql_add_source(sql, view, arguments);
    }
    if (order_by) user_sql_add_expression(sql, " ORDER BY ", "--order-by", order_by, "");
    else if (ranked) buffer_add_text(&sql->text, " ORDER BY 1");
    add_limit(sql, arguments);
    return true;
}

bool catalog_query(Catalog *catalog, const char *view, const Arguments *arguments, Sink *rows,
                   Error *error) {
    const bool count = option_given(arguments, &count_option);
    UserSql sql = {0};
    if (count) buffer_add_text(&sql.text, "SELECT count(*) AS count FROM (");
    bool ok = catalog_require(catalog, view, error) &&
              build_select(catalog, view, arguments, &sql, error);
    if (count) buffer_add_text(&sql.text, ")" UNORDERED);
    ok = ok && catalog_sql(catalog, &sql, arguments, rows, error);
    user_sql_free(&sql);
    return ok;
}
