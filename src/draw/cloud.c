#include "ludex/draw/cloud.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"

static bool begin_cloud(Sink *sink, const Column *columns, Error *error) {
    (void)columns;
    return sink->width == 3 || FAIL(error, "--x, --y and --series each take one column");
}

/* NULL gives NAN. */
static bool read_number(Cell cell, char axis, double *number, Error *error) {
    *number = cell.type == CELL_INTEGER ? (double)cell.integer : as_real(cell);
    if (!cell_has_bytes(cell)) return true;
    return FAIL(error,
                "--%c needs numbers, and has the text '%.*s'; %sone word makes a whole imported "
                "column text",
                axis, SPAN_SHOWN(cell.text), axis == 'x' ? "--bars takes names, and " : "");
}

/* The number of the cell's text among the names; -1 on failure. */
static int number_name(Cloud *cloud, Lexicon *names, Cell cell, Error *error) {
    cloud->name.length = 0;
    cell_format(cell.type == CELL_NULL ? cell_text("NULL") : cell, USUAL_DIGITS, &cloud->name);
    if (!buffer_check(&cloud->name, error)) return -1;
    return lexicon_add(names, buffer_span(&cloud->name), error);
}

static bool check_limits(const Cloud *cloud, Error *error) {
    if (cloud->series.count > MOST_SERIES)
        return FAIL(error, "--series has more than the limit of %d values; add --where",
                    MOST_SERIES);
    if (cloud->categories.count > MOST_CATEGORIES)
        return FAIL(
            error,
            "--x has more than the limit of %d values for --bars; add --where, or try --histogram",
            MOST_CATEGORIES);
    if (cloud->count < MOST_POINTS) return true;
    return FAIL(error, "there are more than the limit of %s points; add --where",
                with_commas(MOST_POINTS).text);
}

static bool add_point(Sink *sink, const Cell *cells, Error *error) {
    Cloud *cloud = (Cloud *)sink;
    Point at = {0, 0};
    if (!cloud->x_is_name && !read_number(cells[0], 'x', &at.x, error)) return false;
    if (!read_number(cells[1], 'y', &at.y, error)) return false;
    const bool plottable = fabs(at.x) < 1e150 && fabs(at.y) < 1e150; /* and neither is NULL */
    if (!plottable) return true;
    if (cloud->x_is_name && (at.x = number_name(cloud, &cloud->categories, cells[0], error)) < 0)
        return false;
    const int series = number_name(cloud, &cloud->series, cells[2], error);
    if (series < 0 || !check_limits(cloud, error)) return false;
    if (!grow(&cloud->points, &cloud->capacity, cloud->count + 1, sizeof(Datum), error))
        return false;
    cloud->points[cloud->count++] = (Datum){at, series};
    cloud->least = (Point){fmin(cloud->least.x, at.x), fmin(cloud->least.y, at.y)};
    cloud->most = (Point){fmax(cloud->most.x, at.x), fmax(cloud->most.y, at.y)};
    cloud->whole_x &= at.x == floor(at.x);
    cloud->whole_y &= at.y == floor(at.y);
    return true;
}

Cloud cloud_new(bool x_is_name) {
    return (Cloud){.sink = {.begin = begin_cloud, .row = add_point},
                   .x_is_name = x_is_name,
                   .least = {INFINITY, INFINITY},
                   .most = {-INFINITY, -INFINITY},
                   .whole_x = true,
                   .whole_y = true};
}

void cloud_free(Cloud *cloud) {
    free(cloud->points);
    lexicon_free(&cloud->categories);
    lexicon_free(&cloud->series);
    buffer_free(&cloud->name);
}
