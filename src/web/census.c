#include "ludex/web/census.h"

#include "ludex/base/number.h"
#include "ludex/catalog/statement.h"
#include "ludex/query/query.h"
#include "ludex/query/run.h"
#include "ludex/query/tally.h"

#include <glib.h>
#include <stdlib.h>

enum { MOST_NUMBER_CHOICES = 12, MOST_CHOICES = 24, LONGEST_CHOICE = 40 };

typedef struct {
    Tally values;
    int64_t nulls;
    bool too_varied; /* for choices; `values` is then no longer kept up */
    bool has_text;
    double least, most;
} ColumnCount;

typedef struct {
    Sink sink;
    Column *columns;
    ColumnCount *counts;
} Census;

static bool begin_census(Sink *sink, const Column *columns, Error *error) {
    Census *census = (Census *)sink;
    census->counts = g_new(ColumnCount, sink->width);
    for (size_t i = 0; i < sink->width; i++)
        census->counts[i] = (ColumnCount){.least = INFINITY, .most = -INFINITY};
    census->columns = columns_copy(columns, sink->width, false, error);
    return census->columns != NULL;
}

/* Whether it comes back from a form as the very same value. */
static bool suits_a_choice(Cell cell) {
    if (cell.type != CELL_TEXT) return cell.type == CELL_INTEGER;
    if (cell.text.length > LONGEST_CHOICE) return false;
    for (Span rest = cell.text; rest.length > 0;) {
        const int32_t character = utf8_next(&rest);
        if (character == NOT_A_CHARACTER || is_control(character)) return false;
    }
    return true;
}

static bool count_cell(ColumnCount *count, Cell cell, Error *error) {
    count->nulls += cell.type == CELL_NULL;
    if (cell.type == CELL_NULL) return true;
    count->has_text |= cell_has_bytes(cell);
    if (!count->has_text) {
        const double number = cell.type == CELL_REAL ? cell.real : (double)cell.integer;
        count->least = MIN(count->least, number);
        count->most = MAX(count->most, number);
    }
    count->too_varied = count->too_varied || !suits_a_choice(cell);
    if (count->too_varied) return true;
    if (tally_change(&count->values, cell, 1, error) < 0) return false;
    count->too_varied =
        tally_size(&count->values) > (count->has_text ? MOST_CHOICES : MOST_NUMBER_CHOICES);
    return true;
}

static bool count_row(Sink *sink, const Cell *cells, Error *error) {
    for (size_t i = 0; i < sink->width; i++)
        if (!count_cell(&((Census *)sink)->counts[i], cells[i], error)) return false;
    return true;
}

static void put_choice(Model *column, Cell value, int64_t count) {
    Model *choice = put_item(column, "choices");
    Buffer text = {0}, where = {0};
    cell_format(value, USUAL_DIGITS, &text);
    buffer_printf(&where, "%s %s", model_text(column, "sql"),
                  value.type == CELL_NULL ? "IS NULL" : "= ");
    if (value.type == CELL_TEXT)
        buffer_add_quoted(&where, value.text.start, value.text.length, '\'');
    else cell_format(value, USUAL_DIGITS, &where);
    if (text.length == 0)
        buffer_add_text(&text, value.type == CELL_NULL ? "no value" : "empty text");
    put_buffer(choice, "text", &text);
    put_buffer(choice, "where", &where);
    json_object_set_new(choice, "count", json_integer(count));
}

static int compare_values(gconstpointer a, gconstpointer b, gpointer values) {
    return tally_is_less(values, *(const int *)a, *(const int *)b) ? -1 : 1;
}

static void put_choices(Model *column, ColumnCount *count) {
    int order[MOST_CHOICES];
    const int size = tally_size(&count->values);
    for (int i = 0; i < size; i++) order[i] = i;
    g_qsort_with_data(order, size, sizeof(int), compare_values, &count->values);
    for (int i = 0; i < size; i++)
        put_choice(column, tally_value(&count->values, order[i]),
                   count->values.entries[order[i]].count);
    if (count->nulls > 0) put_choice(column, cell_null(), count->nulls);
}

static void put_bound(Model *column, const char *key, double bound) {
    char text[NUMBER_SIZE];
    real_format(bound, bound == trunc(bound) ? USUAL_DIGITS : 4, text);
    put_text(column, key, text);
}

static Model *census_model(const Census *census) {
    Model *model = model_new();
    json_object_set_new(model, "total", json_integer(census->sink.rows));
    for (size_t i = 0; i < census->sink.width; i++) {
        ColumnCount *count = &census->counts[i];
        Model *column = put_item(model, "columns");
        Buffer sql = {0};
        sql_add_readable_name(&sql, census->columns[i].name);
        put_buffer(column, "sql", &sql);
        put_text(column, "name", census->columns[i].name);
        if (!count->too_varied) put_choices(column, count);
        if (count->has_text || count->least > count->most) continue;
        put_bound(column, "least", count->least);
        put_bound(column, "most", count->most);
    }
    return model;
}

static Model *count_rows(Catalog *catalog, const UserSql *sql, const Arguments *arguments,
                         Error *error) {
    Census census = {.sink = {.begin = begin_census, .row = count_row}};
    Script script = {catalog, sql, arguments, .giving = GIVE_ONLY, .lenient = true};
    Model *model = script_run(&script, &census.sink, error) ? census_model(&census) : NULL;
    script_free(&script);
    for (size_t i = 0; i < census.sink.width; i++) tally_free(&census.counts[i].values);
    g_free(census.counts);
    free(census.columns);
    return model;
}

Model *census_take(Request *request, const char *view, const char *columns,
                   const Arguments *arguments, Error *error) {
    UserSql sql = {0};
    buffer_printf(&sql.text, "SELECT %s", columns);
    user_sql_add_source(&sql, &request->catalog, view, arguments);
    Buffer stamp = {0};
    const bool lasts = query_stamp(&request->catalog, &sql, arguments, &stamp);
    Model *model = lasts ? memo_recall(request->site->memo, buffer_span(&stamp)) : NULL;
    if (!model) {
        model = count_rows(&request->catalog, &sql, arguments, error);
        if (model && lasts) memo_keep(request->site->memo, buffer_span(&stamp), model);
    }
    buffer_free(&stamp);
    user_sql_free(&sql);
    return model;
}
