/* One pass over the rows tallies the values of each column. Every figure then comes from a tally,
 * by the arithmetic of the SQL functions. */
#include "ludex/query/summary.h"

#include "ludex/base/memory.h"
#include "ludex/catalog/statement.h"
#include "ludex/query/moments.h"
#include "ludex/query/query.h"
#include "ludex/query/sample.h"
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

enum { NUMBER_TYPES = 1 << CELL_INTEGER | 1 << CELL_REAL };

typedef struct {
    Tally tally;
    int64_t nulls;
    int types; /* a bit for the type of each value */
} Seen;

typedef struct {
    Sink sink;
    Column *columns;
    Seen *seen;
} Summary;

static bool begin_summary(Sink *sink, const Column *columns, Error *error) {
    Summary *summary = (Summary *)sink;
    summary->columns = columns_copy(columns, sink->width, false, error);
    summary->seen = allocate(sink->width, sizeof(Seen), error);
    return summary->columns && summary->seen;
}

static bool add_row(Sink *sink, const Cell *cells, Error *error) {
    for (size_t i = 0; i < sink->width; i++) {
        Seen *seen = &((Summary *)sink)->seen[i];
        if (cells[i].type == CELL_NULL) seen->nulls++;
        else if (tally_change(&seen->tally, cells[i], 1, error) < 0) return false;
        else seen->types |= 1 << cells[i].type;
    }
    return true;
}

static void free_summary(Sink *sink) {
    Summary *summary = (Summary *)sink;
    for (size_t i = 0; summary->seen && i < sink->width; i++) tally_free(&summary->seen[i].tally);
    free(summary->seen);
    free(summary->columns);
}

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
    Buffer sql = {0};
    buffer_add_text(&sql, "WITH ludex_no_rows AS (SELECT ");
    sql_add_name(&sql, column);
    buffer_add_text(&sql, " FROM ");
    sql_add_source(catalog, &sql, view);
    buffer_printf(&sql, " WHERE 0)\n%s", internal_sql("collation"));
    const bool ok = buffer_check(&sql, error) &&
                    catalog_integer(catalog, buffer_text(&sql), NO_VALUES, collation, error);
    buffer_free(&sql);
    return ok;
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
    Tally merged = {0};
    const Tally *order = plain ? tally : &merged;
    Buffer spare = {0};
    bool ok = true;
    for (int number = 0, least = 0, greatest = 0; number < tally_size(tally); number++) {
        const Cell value = tally_value(tally, number);
        const int place =
            plain ? number : tally_change(&merged, collated(value, collation, &spare), 1, error);
        ok = place >= 0 && buffer_check(&spare, error);
        if (!ok) break;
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
    tally_free(&merged);
    buffer_free(&spare);
    return ok;
}

static bool find_middle(const Tally *tally, Figures *figures, Error *error) {
    /* median() and stddev() refuse infinity; avg() gives it, or NULL if it has both signs. */
    const bool low = isinf(as_real(figures->min)), high = isinf(as_real(figures->max));
    if (low != high || (low && tally_size(tally) == 1))
        figures->mean = low ? figures->min : figures->max;
    if (low || high) return true;
    Moments moments = {0};
    Sample sample = {0};
    bool ok = true;
    for (int number = 0; ok && number < tally_size(tally); number++) {
        const Cell value = tally_value(tally, number);
        for (int64_t i = 0; ok && i < tally->entries[number].count; i++) {
            moments_change(&moments, &value, 1, false);
            ok = sample_add(&sample, value, error);
        }
    }
    figures->median = sample_quantile(&sample, 0.5, false);
    figures->mean = moments_result(&moments, MOMENT_MEAN);
    figures->stddev = moments_result(&moments, MOMENT_STDDEV);
    sample_free(&sample);
    return ok;
}

static bool give_column(Catalog *catalog, const char *view, const Column *column, const Seen *seen,
                        Sink *rows, Error *error) {
    Figures figures = {0};
    int64_t collation = COLLATION_BINARY;
    const bool has_text = seen->types >> CELL_TEXT & 1;
    if (has_text && !find_collation(catalog, view, column->name, &collation, error)) return false;
    if (!find_ends(&seen->tally, collation, &figures, error)) return false;
    const bool all_numbers = (seen->types & ~NUMBER_TYPES) == 0;
    if (all_numbers && !find_middle(&seen->tally, &figures, error)) return false;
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
    Summary summary = {.sink = {.begin = begin_summary, .row = add_row, .free = free_summary}};
    Arguments filter = {0}; /* --columns and --limit are about the summary, not the view */
    bool ok = copy_option(arguments, &where_option, &filter, error) &&
              copy_option(arguments, &param_option, &filter, error) &&
              catalog_query(catalog, view, &filter, &summary.sink, error) &&
              sink_begin(rows, summary_columns, COUNT_OF(summary_columns), error);
    for (size_t i = 0; ok && i < summary.sink.width; i++)
        ok = context_continue(catalog->context, error) &&
             give_column(catalog, view, &summary.columns[i], &summary.seen[i], rows, error);
    arguments_free(&filter);
    sink_free(&summary.sink);
    return ok;
}
