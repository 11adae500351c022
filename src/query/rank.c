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

/* A ranking is three SELECTs, one inside another. The first reads the view and works out the keys.
 * The second works out those that use a name given in --columns, which SQLite resolves only there.
 * The third ranks. */
typedef struct {
    Catalog *catalog;
    const Ranking *ranking;
    const Column *shown; /* the columns that follow the rank */
    const Column *inner; /* the same in the first SELECT, where SQLite renames any that repeat */
    size_t shown_count;
    UserSql first_keys, second_keys;
    int key_count;
    Buffer window;        /* PARTITION BY the groups, ORDER BY the other keys */
    Buffer order;         /* by group, and then by rank */
    size_t groups_length; /* how much of that is the groups */
} Ranker;

static void ranker_free(Ranker *self) {
    user_sql_free(&self->first_keys);
    user_sql_free(&self->second_keys);
    buffer_free(&self->window);
    buffer_free(&self->order);
}

/* Whether SQLite can work a value out from the filtered view, without the names of --columns. */
static bool works_on_view(const Ranker *self, Span value) {
    Error cause;
    AUTO(cursor_release)
    Cursor *rows =
        catalog_selectf(self->catalog, NO_VALUES, &cause, "SELECT (%.*s\n)%s", (int)value.length,
                        value.start, buffer_text(&self->ranking->source->text));
    return rows != NULL;
}

/* As in ORDER BY, a key that is just a name means the column shown under that name. This gives its
 * name in the first SELECT, or NULL if it is the view's own column or no name at all. */
static const char *renamed_column(const Ranker *self, Span value) {
    const bool quoted = value.length > 2 && value.start[0] == '"';
    const Span name = quoted ? (Span){value.start + 1, value.length - 2} : value;
    const char *items = self->ranking->items;
    size_t shown = 0;
    Error no_name;
    if (!items || !columns_find(self->shown, self->shown_count, name, &shown, &no_name))
        return NULL;
    for (Span item; *items; items += item.length + (items[item.length] == ',')) {
        item = sql_first_item(items);
        if (span_is(span_trim(item), self->shown[shown].name)) return NULL;
    }
    return self->inner[shown].name;
}

static void add_key_column(Ranker *self, const char *flag, Span value) {
    const char *renamed = renamed_column(self, value);
    UserSql *sql = renamed || !works_on_view(self, value) ? &self->second_keys : &self->first_keys;
    buffer_add_text(&sql->text, ", (");
    if (renamed) sql_add_name(&sql->text, renamed);
    else user_sql_add(sql, flag, value);
    buffer_printf(&sql->text, "\n) AS ludex_key_%d", ++self->key_count);
}

static bool is_constant(Span value) {
    int64_t number = 0;
    if (integer_parse(value.start, value.length, &number)) return true;
    if (value.length < 2 || value.start[0] != '\'') return false;
    return memchr(value.start + 1, '\'', value.length - 1) == value.start + value.length - 1;
}

/* Takes each key of --within or --rank-by. */
static bool add_keys(Ranker *self, const char *typed, bool groups, Error *error) {
    if (!typed) return true;
    const char *flag = groups ? "--within" : "--rank-by";
    AUTO(user_sql_free) UserSql plain = {0}; /* with any pasted spaces made plain */
    user_sql_add(&plain, flag, span_of(typed));
    const char *list = buffer_text(&plain.text);
    for (const char *before = groups ? "PARTITION BY " : " ORDER BY "; list; before = ", ") {
        const Span item = sql_first_item(list);
        list = list[item.length] == ',' ? list + item.length + 1 : NULL;
        const Key key = key_of(item);
        if (is_constant(key.value))
            return FAIL(error, "%s: %.*s is the same for every row; name a column, without quotes",
                        flag, SPAN_SHOWN(key.value));
        add_key_column(self, flag, key.value);

        /* SQL sorts NULL first, but a row with no value has not won. */
        const char *nulls = groups || key.places_nulls ? "" : " NULLS LAST";
        const int number = self->key_count;
        buffer_separate(&self->order, ", ");
        buffer_printf(&self->order, "ludex_key_%d%.*s%s", number, SPAN_SHOWN(key.direction), nulls);
        buffer_printf(&self->window, "%sludex_key_%d", before, number);
        if (!groups) buffer_printf(&self->window, "%.*s%s", SPAN_SHOWN(key.direction), nulls);
    }
    return buffer_check(&self->window, error) && buffer_check(&self->order, error);
}

/* By group, and then by rank. Naming the keys spares SQLite a second sort, but only with the rank's
 * own column here does a user's window with no order, such as a running total, follow the ranks. */
static void add_usual_order(Buffer *sql, const Ranker *self) {
    if (!self->ranking->may_have_window) {
        buffer_add_text(sql, buffer_text(&self->order));
        return;
    }
    buffer_add(sql, self->order.bytes, self->groups_length);
    buffer_add_text(sql, self->groups_length > 0 ? ", 1" : "1");
}

static void add_selects(UserSql *sql, const Ranker *self) {
    const Ranking *ranking = self->ranking;
    buffer_add_text(&sql->text, "SELECT rank() OVER ludex_order AS rank");
    user_sql_append(sql, ranking->columns);
    buffer_add_text(&sql->text, " FROM (SELECT *");
    user_sql_append(sql, &self->second_keys);
    buffer_add_text(&sql->text, " FROM (SELECT *");
    /* --where may need their names too, and then no key works on the view. */
    if (ranking->items && self->second_keys.text.length > 0) user_sql_append(sql, ranking->columns);
    user_sql_append(sql, &self->first_keys);
    user_sql_append(sql, ranking->source);
    buffer_add_text(&sql->text, ") AS ");
    sql_add_name(&sql->text, ranking->view);
    /* A row's rank depends only on the rows before it, so SQLite need rank no others. */
    if (*ranking->limit)
        buffer_printf(&sql->text, " ORDER BY %s%s", buffer_text(&self->order), ranking->limit);
    buffer_add_text(&sql->text, ") AS ");
    sql_add_name(&sql->text, ranking->view);
    buffer_printf(&sql->text, " WINDOW ludex_order AS (%s) ORDER BY ", buffer_text(&self->window));
    if (ranking->order_by) user_sql_add_expression(sql, "", "--order-by", ranking->order_by, "");
    else add_usual_order(&sql->text, self);
}

/* The columns go by number here, since their names may repeat. */
static void add_best_ranks(UserSql *sql, const Ranker *self) {
    buffer_add_text(&sql->text, "WITH ludex_ranked (rank");
    for (size_t i = 0; i < self->shown_count; i++) buffer_printf(&sql->text, ", column_%zu", i);
    buffer_add_text(&sql->text, ") AS (");
    add_selects(sql, self);
    buffer_add_text(&sql->text, ") SELECT rank");
    for (size_t i = 0; i < self->shown_count; i++) {
        buffer_printf(&sql->text, ", column_%zu AS ", i);
        sql_add_name(&sql->text, self->shown[i].name);
    }
    buffer_printf(&sql->text, " FROM ludex_ranked WHERE rank <= %lld",
                  (long long)self->ranking->top);
}

bool add_ranking(UserSql *sql, Catalog *catalog, const Ranking *ranking, Error *error) {
    /* SQLite says what the columns are called. */
    AUTO(user_sql_free) UserSql probe = {.adds_rank = true};
    /* With no --columns, a wide table could not have all its columns twice. */
    buffer_add_text(&probe.text, ranking->items ? "SELECT *" : "SELECT 1 AS rank");
    const size_t first = ranking->items ? ranking->view_width : 1;
    user_sql_append(&probe, ranking->columns);
    user_sql_append(&probe, ranking->source);
    const char *select = buffer_text(&probe.text);
    AUTO(cursor_release) Cursor *bare = catalog_select(catalog, select, NO_VALUES, error);
    if (!bare) return user_sql_diagnose(catalog, &probe, 0, error);
    AUTO(cursor_release)
    Cursor *nested = catalog_selectf(catalog, NO_VALUES, error, "SELECT * FROM (%s)", select);
    if (!nested) return false;

    AUTO(ranker_free)
    Ranker self = {.catalog = catalog,
                   .ranking = ranking,
                   .shown = bare->columns + first,
                   .inner = nested->columns + first,
                   .shown_count = bare->width - first};
    if (!add_keys(&self, ranking->within, true, error)) return false;
    self.groups_length = self.order.length;
    if (!add_keys(&self, ranking->rank_by, false, error)) return false;
    sql->adds_rank = true;
    if (ranking->top > 0) add_best_ranks(sql, &self);
    else add_selects(sql, &self);
    return true;
}
