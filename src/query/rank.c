#include "ludex/query/rank.h"

#include "ludex/base/number.h"
#include "ludex/catalog/statement.h"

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

typedef struct {
    const Column *shown; /* the names that the user asked for */
    const Column *inner; /* the same in a subquery, which renames any that repeat */
    size_t count;
} RankedColumns;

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

/* Lists of the keys' columns. */
typedef struct {
    Buffer window; /* PARTITION BY the groups, ORDER BY the others */
    Buffer order;  /* by group, and then by rank */
    int count;
} Keys;

static void keys_free(Keys *keys) {
    buffer_free(&keys->window);
    buffer_free(&keys->order);
}

static bool is_constant(Span value) {
    int64_t number = 0;
    if (integer_parse(value.start, value.length, &number)) return true;
    if (value.length < 2 || value.start[0] != '\'') return false;
    return memchr(value.start + 1, '\'', value.length - 1) == value.start + value.length - 1;
}

/* Adds each key of --within or --rank-by to the SELECT, as a column of its own. */
static bool add_keys(UserSql *sql, const char *list, bool groups, const RankedColumns *columns,
                     Keys *keys, Error *error) {
    const char *flag = groups ? "--within" : "--rank-by";
    for (const char *before = groups ? "PARTITION BY " : " ORDER BY "; list; before = ", ") {
        const Span item = sql_first_item(list);
        list = list[item.length] == ',' ? list + item.length + 1 : NULL;
        const Key key = key_of(item);
        if (is_constant(key.value))
            return FAIL(error, "%s: %.*s is the same for every row; name a column, without quotes",
                        flag, SPAN_SHOWN(key.value));
        const int number = ++keys->count;
        buffer_add_text(&sql->text, ", (");
        add_key_value(sql, flag, key.value, columns);
        buffer_printf(&sql->text, "\n) AS ludex_key_%d", number);

        /* SQL sorts NULL first, but a row with no value has not won. */
        const char *nulls = groups || key.places_nulls ? "" : " NULLS LAST";
        buffer_separate(&keys->order, ", ");
        buffer_printf(&keys->order, "ludex_key_%d%.*s%s", number, SPAN_SHOWN(key.direction), nulls);
        buffer_printf(&keys->window, "%sludex_key_%d", before, number);
        if (!groups) buffer_printf(&keys->window, "%.*s%s", SPAN_SHOWN(key.direction), nulls);
    }
    return true;
}

/* Adds a subquery with all the columns and the keys. A row's rank depends only on the rows before
 * it, so where just the first are wanted they are picked here, and SQLite ranks no others. */
static bool add_keyed_rows(UserSql *sql, const Ranking *ranking, const RankedColumns *columns,
                           Keys *keys, Error *error) {
    buffer_add_text(&sql->text, " FROM (SELECT *");
    if (!add_keys(sql, ranking->within, true, columns, keys, error)) return false;
    if (!add_keys(sql, ranking->rank_by, false, columns, keys, error)) return false;
    buffer_add_text(&sql->text, " FROM (");
    user_sql_append(sql, ranking->rows);
    buffer_add_text(&sql->text, ") AS ");
    sql_add_name(&sql->text, ranking->view);
    if (*ranking->limit)
        buffer_printf(&sql->text, " ORDER BY %s%s", buffer_text(&keys->order), ranking->limit);
    buffer_add_text(&sql->text, ") AS ");
    sql_add_name(&sql->text, ranking->view);
    return true;
}

bool add_ranking(UserSql *sql, Catalog *catalog, const Ranking *ranking, Error *error) {
    /* SQLite says what the columns are called. */
    const char *select = buffer_text(&ranking->unfiltered->text);
    AUTO(cursor_release) Cursor *bare = catalog_select(catalog, select, NO_VALUES, error);
    if (!bare) return user_sql_diagnose(catalog, ranking->unfiltered, 0, error);
    AUTO(cursor_release)
    Cursor *nested = catalog_selectf(catalog, NO_VALUES, error, "SELECT * FROM (%s)", select);
    if (!nested) return false;
    const size_t first = ranking->first_shown;
    const RankedColumns columns = {bare->columns + first, nested->columns + first,
                                   bare->width - first};

    sql->adds_rank = true;
    buffer_add_text(&sql->text, "SELECT rank() OVER ludex_order AS rank");
    for (size_t i = 0; i < columns.count; i++) {
        buffer_add_text(&sql->text, ", ");
        sql_add_name(&sql->text, columns.inner[i].name);
        buffer_add_text(&sql->text, " AS ");
        sql_add_name(&sql->text, columns.shown[i].name);
    }
    AUTO(keys_free) Keys keys = {0};
    if (!add_keyed_rows(sql, ranking, &columns, &keys, error)) return false;
    buffer_printf(&sql->text, " WINDOW ludex_order AS (%s)", buffer_text(&keys.window));
    if (ranking->sorts) buffer_printf(&sql->text, " ORDER BY %s", buffer_text(&keys.order));
    return buffer_check(&keys.window, error) && buffer_check(&keys.order, error);
}
