/* One pass over the rows tallies the values of each column. Every figure then comes from a tally,
 * by the arithmetic of the SQL functions. */
#include "ludex/query/summary.h"

#include "ludex/query/query.h"
#include "ludex/query/statistics.h"
#include "ludex/query/tally.h"

static const Column summary_columns[] = {
    {"column", CELL_TEXT, "The column's name"},
    {"type", CELL_TEXT, "The type of its values; ANY if they are of several"},
    {"nulls", CELL_INTEGER, "How many rows have no value"},
    {"distinct", CELL_INTEGER, "How many different values there are"},
    {"min", CELL_NULL, "The least value"},
    {"median", CELL_REAL, "The middle value, if all are numbers"},
    {"max", CELL_NULL, "The greatest value"},
    {"mean", CELL_REAL, "Their mean, if all are numbers"},
    {"stddev", CELL_REAL, "Their standard deviation as a sample, if all are numbers"},
};

static const char *type_name(int types, CellType declared) {
    if (types == 0) return declared ? cell_type_name(declared) : NULL;
    if (types == NUMBER_TYPES) return cell_type_name(CELL_REAL);
    for (CellType type = CELL_INTEGER; type <= CELL_BLOB; type++)
        if (types == 1 << type) return cell_type_name(type);
    return "ANY";
}

/* The answers of sql/internal/collation.sql. */
enum { COLLATION_RTRIM = 2, COLLATION_NOCASE, COLLATION_BINARY };

static bool find_collation(Catalog *catalog, const char *view, const char *column,
                           int64_t *collation, Error *error) {
    AUTO(buffer_free) Buffer sql = {0};
    buffer_add_text(&sql, "WITH ludex_no_rows AS (SELECT ");
    sql_add_name(&sql, column);
    buffer_add_text(&sql, " FROM ");
    sql_add_source(catalog, &sql, view);
    buffer_printf(&sql, " WHERE 0)\n%s", internal_sql("collation"));
    if (!buffer_check(&sql, error)) return false;
    return catalog_integer(catalog, buffer_text(&sql), NO_VALUES, collation, error);
}

/* The same value for all that a collation finds equal. */
static Cell collated(Cell value, int64_t collation, Buffer *spare) {
    if (value.type != CELL_TEXT) return value;
    Span text = value.text;
    if (collation == COLLATION_RTRIM) {
        while (text.length > 0 && text.start[text.length - 1] == ' ') text.length--;
        return cell_span(text);
    }
    spare->length = 0;
    for (size_t i = 0; i < text.length; i++) buffer_add_char(spare, lower_case(text.start[i]));
    return cell_buffer(spare);
}

/* A cell is NULL until it is known. */
typedef struct {
    int distinct;
    Cell min, median, max, mean, stddev;
} Figures;

static bool find_ends(const Tally *tally, int64_t collation, Figures *figures, Error *error) {
    const bool plain = collation == COLLATION_BINARY;
    AUTO(tally_free) Tally merged = {0};
    const Tally *order = plain ? tally : &merged;
    AUTO(buffer_free) Buffer spare = {0};
    for (int number = 0, least = 0, greatest = 0; number < tally_size(tally); number++) {
        const Cell value = tally_value(tally, number);
        const int place =
            plain ? number : tally_change(&merged, collated(value, collation, &spare), 1, error);
        if (place < 0 || !buffer_check(&spare, error)) return false;
        if (number == 0 || tally_is_less(order, place, least)) {
            least = place;
            figures->min = value;
        }
        if (number == 0 || tally_is_less(order, greatest, place)) {
            greatest = place;
            figures->max = value;
        }
    }
    figures->distinct = tally_size(order);
    return true;
}

static bool find_middle(const Tally *tally, Figures *figures, Error *error) {
    /* median() and stddev() refuse infinity; avg() gives it, or NULL if it has both signs. */
    const bool low = isinf(as_real(figures->min)), high = isinf(as_real(figures->max));
    if (low != high || (low && tally_size(tally) == 1))
        figures->mean = low ? figures->min : figures->max;
    if (low || high) return true;
    Moments moments = {0};
    AUTO(sample_free) NumberSample sample = {0};
    for (int number = 0; number < tally_size(tally); number++) {
        const Cell value = tally_value(tally, number);
        for (int64_t i = 0; i < tally->entries[number].count; i++) {
            moments_change(&moments, &value, 1, false);
            if (!sample_add(&sample, value, error)) return false;
        }
    }
    figures->median = sample_quantile(&sample, 0.5, false);
    figures->mean = moments_result(&moments, MOMENT_MEAN);
    figures->stddev = moments_result(&moments, MOMENT_STDDEV);
    return true;
}

static bool give_column(Catalog *catalog, const char *view, const Column *column,
                        const ColumnProfile *seen, Sink *rows, Error *error) {
    Figures figures = {0};
    int64_t collation = COLLATION_BINARY;
    const bool has_text = seen->types >> CELL_TEXT & 1;
    if (has_text && !find_collation(catalog, view, column->name, &collation, error)) return false;
    if (!find_ends(&seen->tally, collation, &figures, error)) return false;
    if (has_only_numbers(seen) && !find_middle(&seen->tally, &figures, error)) return false;
    return SINK_ROW(rows, error, cell_text(column->name),
                    cell_text(type_name(seen->types, column->type)), cell_integer(seen->nulls),
                    cell_integer(figures.distinct), figures.min, figures.median, figures.max,
                    figures.mean, figures.stddev);
}

static bool copy_option(const Arguments *from, const Option *option, Arguments *to, Error *error) {
    const char *text = NULL;
    for (size_t nth = 0; (text = option_nth(from, option, nth)); nth++)
        if (!arguments_set(to, option, span_of(text), error)) return false;
    return true;
}

bool catalog_summarize(Catalog *catalog, const char *view, const Arguments *arguments, Sink *rows,
                       Error *error) {
    /* --columns and --limit are about the summary, not the view. */
    AUTO(arguments_free) Arguments filter = {0};
    if (!copy_option(arguments, &where_option, &filter, error)) return false;
    if (!copy_option(arguments, &param_option, &filter, error)) return false;
    AUTO(profile_free) Profile profile = profile_new(NULL);
    if (!catalog_query(catalog, view, &filter, &profile.sink, error)) return false;
    if (!sink_begin(rows, summary_columns, COUNT_OF(summary_columns), error)) return false;
    for (size_t i = 0; i < profile.sink.width; i++) {
        if (!context_continue(catalog->context, error)) return false;
        if (!give_column(catalog, view, &profile.columns[i], &profile.seen[i], rows, error))
            return false;
    }
    return true;
}
