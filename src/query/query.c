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

static bool add_columns(Catalog *catalog, const char *view, const char *names, bool ranked,
                        Buffer *sql, Error *error) {
    Cursor *shape = catalog_select_named(catalog, "SELECT * FROM ", view, "", error);
    bool ok = shape != NULL, any = ranked;
    for (Span rest = span_of(names), name; ok && span_next(&rest, ",", &name);) {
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
    return cursor_finish(shape, ok, error) || FAIL_AT(error, "--columns");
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

static bool add_ranking(UserSql *sql, const char *keys, Error *error) {
    buffer_add_text(&sql->text, "rank() OVER (ORDER BY ");
    for (bool more = true; more;) {
        const Span key = first_key(keys);
        keys += key.length;
        more = *keys++ == ',';
        size_t words = 0;
        bool says_where_nulls_go = false;
        Span first = span_of("");
        for (Span rest = key, word; span_next(&rest, " \t\n", &word);) {
            says_where_nulls_go |= span_is(word, "nulls");
            if (!span_is(word, "asc") && !span_is(word, "desc") && words++ == 0) first = word;
        }
        int64_t number = 0;
        if (words == 1 && (integer_parse(first.start, first.length, &number) ||
                           (first.start[0] == '\'' && first.start[first.length - 1] == '\'')))
            return FAIL(error,
                        "--rank-by: %.*s is the same for every row; name a column, without quotes",
                        SPAN_SHOWN(first));
        user_sql_add(sql, "--rank-by", key);
        /* SQL sorts NULL first, but a row with no value has not won. */
        buffer_printf(&sql->text, "\n%s%s", says_where_nulls_go ? "" : "NULLS LAST",
                      more ? ", " : ") AS rank");
    }
    return true;
}

static bool build_select(Catalog *catalog, const char *view, const Arguments *arguments,
                         UserSql *sql, Error *error) {
    const char *rank_by = option_text(arguments, &rank_by_option);
    const char *order_by = option_text(arguments, &order_by_option);
    const char *columns = option_text(arguments, &columns_option);
    buffer_add_text(&sql->text, "SELECT ");
    if (rank_by && !add_ranking(sql, rank_by, error)) return false;
    if (!columns) buffer_add_text(&sql->text, rank_by ? ", *" : "*");
    else if (!add_columns(catalog, view, columns, rank_by != NULL, &sql->text, error)) return false;
    user_sql_add_source(sql, view, arguments);
    if (order_by) user_sql_add_expression(sql, " ORDER BY ", "--order-by", order_by, "");
    else if (rank_by) buffer_add_text(&sql->text, " ORDER BY 1");
    if (option_given(arguments, &limit_option)) {
        buffer_add_text(&sql->text, " LIMIT ");
        buffer_add_integer(&sql->text, option_integer(arguments, &limit_option));
    }
    return true;
}

bool catalog_query(Catalog *catalog, const char *view, const Arguments *arguments, Sink *rows,
                   Error *error) {
    const bool count = option_given(arguments, &count_option);
    UserSql sql = {0};
    if (count) buffer_add_text(&sql.text, "SELECT count(*) AS count FROM (");
    bool ok = catalog_require(catalog, view, error) &&
              build_select(catalog, view, arguments, &sql, error);
    if (count) buffer_add_char(&sql.text, ')');
    ok = ok && catalog_sql(catalog, &sql, arguments, rows, error);
    user_sql_free(&sql);
    return ok;
}
