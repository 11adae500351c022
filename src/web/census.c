#include "ludex/web/census.h"

#include "ludex/base/number.h"
#include "ludex/query/query.h"
#include "ludex/query/tally.h"

#include <glib.h>

enum { MOST_NUMBER_CHOICES = 12, MOST_CHOICES = 24, LONGEST_CHOICE = 40 };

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

static bool is_too_varied(const ColumnProfile *seen, Cell value) {
    const int most = has_only_numbers(seen) ? MOST_NUMBER_CHOICES : MOST_CHOICES;
    return tally_size(&seen->tally) > most || !suits_a_choice(value);
}

static void put_choice(Model *column, Cell value, int64_t count) {
    Model *choice = put_item(column, "choices");
    Buffer text = {0}, constant = {0};
    cell_format(value, USUAL_DIGITS, &text);
    if (value.type == CELL_NULL) buffer_add_text(&constant, "NULL");
    if (value.type == CELL_TEXT)
        buffer_add_quoted(&constant, value.text.start, value.text.length, '\'');
    else cell_format(value, USUAL_DIGITS, &constant);
    if (text.length == 0)
        buffer_add_text(&text, value.type == CELL_NULL ? "no value" : "empty text");
    put_buffer(choice, "text", &text);
    put_buffer(choice, "value", &constant);
    json_object_set_new(choice, "count", json_integer(count));
}

static int compare_values(gconstpointer a, gconstpointer b, gpointer values) {
    return tally_is_less(values, *(const int *)a, *(const int *)b) ? -1 : 1;
}

static void put_choices(Model *column, ColumnProfile *seen) {
    Tally *tally = &seen->tally;
    int order[MOST_CHOICES];
    for (int i = 0; i < tally_size(tally); i++) order[i] = i;
    g_qsort_with_data(order, tally_size(tally), sizeof(int), compare_values, tally);
    for (int i = 0; i < tally_size(tally); i++)
        put_choice(column, tally_value(tally, order[i]), tally->entries[order[i]].count);
    if (seen->nulls > 0) put_choice(column, cell_null(), seen->nulls);
}

static void put_bound(Model *column, const char *key, double bound) {
    char text[NUMBER_SIZE];
    real_format(bound, bound == trunc(bound) ? USUAL_DIGITS : 4, text);
    put_text(column, key, text);
}

static Model *census_model(const Profile *census) {
    Model *model = model_new();
    json_object_set_new(model, "total", json_integer(census->sink.rows));
    for (size_t i = 0; i < census->sink.width; i++) {
        ColumnProfile *seen = &census->seen[i];
        Model *column = put_item(model, "columns");
        Buffer sql = {0};
        sql_add_readable_name(&sql, census->columns[i].name);
        put_buffer(column, "sql", &sql);
        put_text(column, "name", census->columns[i].name);
        if (!seen->too_varied) put_choices(column, seen);
        if (!has_only_numbers(seen) || seen->least > seen->most) continue;
        put_bound(column, "least", seen->least);
        put_bound(column, "most", seen->most);
    }
    return model;
}

Model *census_take(Request *request, const char *view, const char *columns,
                   const Arguments *arguments, Error *error) {
    Catalog *catalog = &request->catalog;
    AUTO(user_sql_free) UserSql sql = {0};
    buffer_printf(&sql.text, "SELECT %s", columns);
    user_sql_add_source(&sql, catalog, view, arguments);
    AUTO(buffer_free) Buffer stamp = {0};
    const bool lasts = query_stamp(catalog, &sql, arguments, &stamp);
    Model *model = lasts ? memo_recall(request->site->memo, buffer_span(&stamp)) : NULL;
    if (model) return model;

    AUTO(profile_free) Profile census = profile_new(is_too_varied);
    AUTO(script_free)
    Script script = {catalog, &sql, arguments, .giving = GIVE_ONLY, .lenient = true};
    if (!script_run(&script, &census.sink, error)) return NULL;
    model = census_model(&census);
    if (lasts) memo_keep(request->site->memo, buffer_span(&stamp), model);
    return model;
}
