/* `draw plot`: from its flags to a query, and from the rows to a chart. */
#include "ludex/draw/pictures.h"

#include "ludex/base/number.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/catalog/suggest.h"
#include "ludex/draw/cloud.h"
#include "ludex/query/query.h"
#include "ludex/query/saved.h"

static const Option x_option = {.name = "x",
                                .label = "Along the bottom",
                                .kind = OPTION_TEXT,
                                .value = "COL",
                                .help = "the column, or SQL expression, along the bottom"};
static const Option y_option = {.name = "y",
                                .label = "Up the side",
                                .kind = OPTION_TEXT,
                                .value = "COL",
                                .help = "the one up the side"};
static const Option line_option = {.name = "line", .help = "join the points, in order of x"};
static const Option bars_option = {.name = "bars",
                                   .help = "a bar for each row, in their order; x may be text"};
static const Option histogram_option = {
    .name = "histogram", .help = "count the rows in each range of x; it takes no --y"};
static const Option series_option = {.name = "series",
                                     .label = "Colour by",
                                     .kind = OPTION_TEXT,
                                     .value = "COL",
                                     .help =
                                         "a colour for each value of this column, with a legend"};
static const Option sql_option = {
    .name = "sql",
    .label = "SQL",
    .kind = OPTION_TEXT,
    .value = "SELECT",
    .help = "plot a query, instead of a view: its SQL, its file or @SAVED"};

/* The flags of `query` that do more than filter. */
#define SHAPING_OPTIONS                                                                            \
    &columns_option, &rank_by_option, &within_option, &top_rank_option, &order_by_option,          \
        &limit_option, &sort_option

static const Option *const axis_options[] = {&x_option, &y_option, &series_option};

static bool check_flags(const Arguments *arguments, Error *error) {
    const OptionList kinds = OPTIONS(&line_option, &bars_option, &histogram_option);
    const Option *kind = first_given(arguments, kinds);
    for (OptionList other = kinds; *other; other++)
        if (*other != kind && option_given(arguments, *other))
            return FAIL(error, "--%s does not go with --%s; choose one", kind->name,
                        (*other)->name);
    if (option_given(arguments, &sql_option) == (arguments->word_count > 0))
        return FAIL(error, "draw plot needs either a VIEW or --sql SELECT");
    const Option *shaping = first_given(arguments, OPTIONS(SHAPING_OPTIONS));
    if (shaping && option_given(arguments, &sql_option))
        return FAIL(error, "--%s goes with a VIEW; with --sql, say it in the query", shaping->name);
    const bool has_x = option_given(arguments, &x_option),
               has_y = option_given(arguments, &y_option);
    if (kind != &histogram_option)
        return (has_x && has_y) || FAIL(error, "say what to plot, with --x COL and --y COL");
    if (has_y) return FAIL(error, "--histogram counts the rows, so it does not go with --y");
    return has_x || FAIL(error, "say what to count, with --x COL");
}

/* --sql stands in for a view, so that the other flags treat both alike. */
static bool add_query_as_view(ToolCall *call, UserSql *sql, const char *view, const char *query,
                              Error *error) {
    AUTO(user_sql_free) UserSql given = {0};
    if (!user_sql_read(&given, call->context, query, call->arguments, error)) return false;
    if (!buffer_check(&given.text, error)) return false;
    Span text = buffer_span(&given.text);
    while (text.length > 0 && strchr("; \t\r\n", text.start[text.length - 1])) text.length--;
    buffer_printf(&sql->text, "WITH %s AS (", view);
    user_sql_add(sql, "--sql", text);
    buffer_add_text(&sql->text, "\n) ");
    return text.length > 0 || FAIL(error, "--sql: the query is empty");
}

/* Adds FROM the rows to plot. */
static bool add_source(const ToolCall *call, const char *view, bool all_columns, UserSql *sql,
                       Error *error) {
    if (!first_given(call->arguments, OPTIONS(SHAPING_OPTIONS))) {
        user_sql_add_source(sql, catalog_of(call), view, call->arguments);
        return true;
    }
    buffer_add_text(&sql->text, " FROM (");
    if (!user_sql_add_query(sql, catalog_of(call), view, call->arguments, all_columns, error))
        return false;
    buffer_add_text(&sql->text, ") AS ");
    sql_add_name(&sql->text, view);
    return true;
}

/* A column's name, such as that of an unnamed expression, need not be valid SQL, so SQLite is asked
 * for the names. Any fault is left to the real query. Returns whether each axis is such a name. */
static bool add_axes(const ToolCall *call, const UserSql *source, UserSql *sql) {
    Error ignored;
    AUTO(cursor_release)
    Cursor *shape = catalog_selectf(catalog_of(call), NO_VALUES, &ignored, "%s SELECT *%s",
                                    buffer_text(&sql->text), buffer_text(&source->text));
    static const char *const flags[] = {"--x", "--y", "--series"};
    bool all_named = true;
    for (size_t axis = 0; axis < COUNT_OF(axis_options); axis++) {
        const char *text = option_text(call->arguments, axis_options[axis]);
        size_t column = 0;
        buffer_add_text(&sql->text, axis == 0 ? "SELECT " : ", ");
        if (!text) {
            buffer_add_char(&sql->text, '0');
        } else if (shape &&
                   columns_find(shape->columns, shape->width, span_of(text), &column, &ignored)) {
            sql_add_name(&sql->text, text);
        } else {
            user_sql_add_expression(sql, "", flags[axis], text, "");
            all_named = false;
        }
    }
    return all_named;
}

static bool read_cloud(ToolCall *call, Cloud *cloud, Error *error) {
    const Arguments *arguments = call->arguments;
    const char *query = option_text(arguments, &sql_option);
    const char *view = query ? "ludex_plotted" : arguments->words[0];
    Catalog *catalog = catalog_of(call);
    AUTO(user_sql_free) UserSql sql = {0}, source = {0};
    if (query && !add_query_as_view(call, &sql, view, query, error)) return false;
    const Access access = query ? ACCESS_READ_IF_THERE : ACCESS_READ;
    if (!catalog->db && !catalog_open(catalog, access, error)) return false;
    if (!query && !catalog_require(catalog, view, error)) return false;
    if (!add_source(call, view, false, &source, error)) return false;
    /* An axis that is not among --columns may need the view's other columns. */
    const bool all_columns =
        !add_axes(call, &source, &sql) && option_given(arguments, &columns_option);
    if (!add_source(call, view, all_columns, &sql, error)) return false;
    if (option_given(arguments, &line_option)) buffer_add_text(&sql.text, " ORDER BY 3, 1, 2");
    else if (option_given(arguments, &series_option) && !cloud->x_is_name)
        buffer_add_text(&sql.text, " ORDER BY 3");
    if (!catalog_sql(catalog, &sql, arguments, &cloud->sink, error)) return false;
    return cloud->count > 0 || FAIL(error, "no row has the numbers, so there is nothing to plot");
}

static void note_repeats(Context *context, const Cloud *cloud) {
    for (const Datum *point = cloud->points + 1; point < cloud->points + cloud->count; point++) {
        if (point->at.x != point[-1].at.x || point->series != point[-1].series) continue;
        context_note(context,
                     "several rows have x = %g, so the line may join different series; --series "
                     "tells them apart, and --where picks one",
                     point->at.x);
        return;
    }
}

static void add_title(const ToolCall *call, int64_t count, const char *noun, Buffer *title) {
    const Arguments *arguments = call->arguments;
    const char *query = option_text(arguments, &sql_option),
               *where = option_text(arguments, &where_option);
    /* A file goes by its name, without its folders. */
    if (query && strchr(query, '/') && tool_word_is_file(call, query))
        query = strrchr(query, '/') + 1;
    for (Span rest = span_of(query ? query : arguments->words[0]), word;
         span_next(&rest, " \t\r\n", &word);) {
        buffer_separate(title, " ");
        buffer_add(title, word.start, word.length);
    }
    if (where) buffer_printf(title, ", %s", where);
    if (option_nth(arguments, &where_option, 1)) buffer_add_text(title, ", ...");
    buffer_printf(title, " (%s %s%s)", with_commas(count).text, noun, plural(count));
}

static bool draw_cloud(const ToolCall *call, Canvas *canvas, const Cloud *cloud, Error *error) {
    const Arguments *arguments = call->arguments;
    const bool histogram = option_given(arguments, &histogram_option),
               joined = option_given(arguments, &line_option);
    AUTO(buffer_free) Buffer title = {0};
    add_title(call, (int64_t)cloud->count, histogram || cloud->x_is_name ? "row" : "point", &title);
    Chart chart = {.title = buffer_text(&title),
                   .x_title = option_text(arguments, &x_option),
                   .y_title = histogram ? "rows" : option_text(arguments, &y_option),
                   .legend.title = option_text(arguments, &series_option)};
    for (int i = 0; chart.legend.title && i < cloud->series.count; i++)
        chart.legend.names[chart.legend.count++] = lexicon_word(&cloud->series, i).start;
    if (!buffer_check(&title, error)) return false;
    if (cloud->x_is_name) return draw_bars(canvas, chart, cloud, error);
    if (histogram) draw_histogram(canvas, chart, cloud);
    else draw_points(canvas, chart, cloud, joined);
    if (joined) note_repeats(call->context, cloud);
    return true;
}

static bool draw_plot(ToolCall *call, Canvas *canvas, Error *error) {
    if (!check_flags(call->arguments, error)) return false;
    AUTO(cloud_free) Cloud cloud = cloud_new(option_given(call->arguments, &bars_option));
    if (!read_cloud(call, &cloud, error) || !draw_cloud(call, canvas, &cloud, error)) return false;
    const int64_t lacking = cloud.sink.rows - (int64_t)cloud.count;
    if (lacking > 0)
        context_note(call->context, "left out %s row%s without a finite number",
                     with_commas(lacking).text, plural(lacking));
    return true;
}

const Picture plot_picture = {
    .usage = {.name = "draw plot",
              .words = "[VIEW]",
              .most_words = 1,
              .summary = "Points, lines, bars or a histogram, from a view, a table or a query.",
              .example =
                  EXAMPLE("draw plot", WORD("horse_boards"), FLAG("x", "expected_rolls"),
                          FLAG("y", "l2"), FLAG("where", "scratches = 4"), FLAG("o", "plot.png")),
              .options = OPTIONS(&x_option, &y_option, &series_option, &sql_option, &where_option,
                                 &line_option, &bars_option, &histogram_option, &param_option,
                                 SHAPING_OPTIONS)},
    .draw = draw_plot,
};
