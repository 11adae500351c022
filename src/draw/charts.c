#include "ludex/draw/charts.h"

#include "ludex/base/memory.h"
#include "ludex/base/number_format.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/suggest.h"
#include "ludex/draw/lettering.h"
#include "ludex/horse/entries.h"
#include "ludex/horse/entry.h"
#include "ludex/horse/race.h"
#include "ludex/query/query.h"

enum {
    WIDTH = 180,
    HEIGHT = 110,
    LEFT = 22,
    RIGHT = 174,
    TOP = 12,
    BOTTOM = 96,
    MOST_BOARDS = 8,
    MOST_POINTS = 5000000
};

typedef struct {
    double least, most, step;
} Scale;

/* The step that cuts a length of 6 to 60 into about six. */
static double round_step(double length) {
    if (length > 35) return 10;
    if (length > 16) return 5;
    return length > 8 ? 2 : 1;
}

/* Round ends, with about six steps of 1, 2 or 5 times a power of ten. */
static Scale scale_for(double least, double most) {
    double spread = most - least;
    if (spread <= 1e-12 * fabs(most)) spread = most != 0 ? fabs(most) : 1; /* all one value */
    const double power = pow(10, floor(log10(spread / 6))), steps = spread / power;
    const double step = power * round_step(steps);
    const Scale scale = {floor(least / step) * step, ceil(most / step) * step, step};
    return scale.most > scale.least ? scale : (Scale){scale.least - step, scale.most + step, step};
}

static double place_on(Scale scale, double value, double from, double to) {
    return from + (to - from) * (value - scale.least) / (scale.most - scale.least);
}

static void draw_axis(Canvas *canvas, Scale scale, bool upright, const char *unit,
                      const char *title) {
    const Lettering small = {.height = 2.8,
                             .anchor = upright ? 1 : 0.5,
                             .widest = upright ? 14 : 11},
                    large = {.height = 3.4, .anchor = 0.5, .widest = BOTTOM - TOP};
    for (long i = 0; scale.step > 0 && i <= lround((scale.most - scale.least) / scale.step); i++) {
        const double value = (round(scale.least / scale.step) + (double)i) * scale.step;
        const double at =
            upright ? place_on(scale, value, BOTTOM, TOP) : place_on(scale, value, LEFT, RIGHT);
        add_line(canvas->pen, upright ? (Point){LEFT, at} : (Point){at, TOP},
                 upright ? (Point){RIGHT, at} : (Point){at, BOTTOM});
        stroke_with(canvas->pen, i == 0 ? INK : PALE, 0.2);
        draw_text(canvas, upright ? (Point){LEFT - 1.5, at} : (Point){at, BOTTOM + 3.5}, small,
                  "%.15g%s", value + 0.0, unit);
    }
    cairo_save(canvas->pen);
    cairo_translate(canvas->pen, upright ? 4 : (LEFT + RIGHT) / 2.0,
                    upright ? (TOP + BOTTOM) / 2.0 : HEIGHT - 5);
    cairo_rotate(canvas->pen, upright ? -M_PI / 2 : 0);
    draw_text(canvas, (Point){0, 0}, large, "%s", title);
    cairo_restore(canvas->pen);
}

typedef struct {
    Entry entries[MOST_BOARDS];
    Odds odds[MOST_BOARDS];
    int count;
    double highest;
} Boards;

static bool add_board(ToolCall *call, const Entry *entry, void *state, Error *error) {
    (void)call;
    Boards *boards = state;
    const Dice *first = &boards->entries[0].rules.dice, *dice = &entry->rules.dice;
    if (boards->count == MOST_BOARDS)
        return FAIL(error, "a chart takes at most %d boards", MOST_BOARDS);
    if (boards->count > 0 && (first->count != dice->count || first->sides != dice->sides))
        return FAIL(error, "the boards of one chart must be for the same dice");
    if (!board_odds(&entry->rules, &entry->board, &boards->odds[boards->count], error))
        return false;
    for (int lane = 0; lane < dice->horses; lane++)
        boards->highest = fmax(boards->highest, 100 * boards->odds[boards->count].win[lane]);
    boards->entries[boards->count++] = *entry;
    return true;
}

static bool draw_odds(ToolCall *call, Canvas *canvas, Error *error) {
    Boards boards = {0};
    if (!entries_visit(call, add_board, &boards, error)) return false;
    const Rules *rules = &boards.entries[0].rules;
    const Scale scale = scale_for(0, boards.highest);
    const int horses = rules->dice.horses, legend_rows = (boards.count + 1) / 2;
    const double lane_width = (double)(RIGHT - LEFT) / horses,
                 bar = 0.8 * lane_width / boards.count,
                 fair = place_on(scale, 100.0 / horses, BOTTOM, TOP);
    canvas_new_page(canvas, (Point){WIDTH, HEIGHT + 2 + 5 * legend_rows});
    cairo_t *pen = canvas->pen;
    draw_axis(canvas, scale, true, "%", "chance of winning");
    draw_axis(canvas, (Scale){0}, false, "", "horse");
    for (int i = 0; i < boards.count; i++) {
        const Rules *own = &boards.entries[i].rules;
        const int legend_row = i / 2;
        const Point key = {LEFT + i % 2 * (RIGHT - LEFT) / 2.0, HEIGHT + 1 + 5 * legend_row};
        for (int lane = 0; lane < horses; lane++) {
            const double top = place_on(scale, 100 * boards.odds[i].win[lane], BOTTOM, TOP);
            cairo_rectangle(pen, LEFT + (lane + 0.1) * lane_width + i * bar, top, bar * 0.92,
                            BOTTOM - top);
        }
        cairo_rectangle(pen, key.x, key.y - 1.5, 3, 3);
        fill_with(pen, series_color(i));
        Buffer label = {0};
        board_label(&rules->dice, &boards.entries[i].board, &label);
        draw_text(canvas, (Point){key.x + 4.5, key.y}, (Lettering){.height = 3, .widest = 68},
                  "%s, %d scratched%s", buffer_text(&label),
                  own->scratches + __builtin_popcount(own->out),
                  own->scratches > 0 && own->scratch_by == SCRATCH_BY_CARDS ? " by cards" : "");
        buffer_free(&label);
    }
    for (int lane = 0; lane < horses; lane++)
        draw_text(canvas, (Point){LEFT + (lane + 0.5) * lane_width, BOTTOM + 3.5},
                  (Lettering){.height = 3, .anchor = 0.5}, "%d", rules->dice.count + lane);
    draw_text(canvas, (Point){LEFT, 6}, (Lettering){.height = 3.6, .bold = true},
              "Each horse's chance; the dashed line is fair, %.1f%%", 100.0 / horses);
    cairo_set_dash(pen, (const double[]){2, 1.2}, 2, 0);
    add_line(pen, (Point){LEFT, fair}, (Point){RIGHT, fair});
    stroke_with(pen, INK, 0.4);
    return true;
}

const Picture odds_picture = {
    .usage = {.name = "draw odds",
              .words = "BOARD...",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Each horse's chance on up to eight boards, beside the fair line.",
              .example = "ludex draw odds 3,6,8,11,14,17 4,6,8,10,12,13 -o odds.png",
              .options = OPTIONS(RULE_OPTIONS, &holes_option)},
    .draw = draw_odds,
};

static const Option x_option = {.name = "x",
                                .kind = OPTION_TEXT,
                                .value = "COL",
                                .help = "the column, or SQL expression, along the bottom"};
static const Option y_option = {
    .name = "y", .kind = OPTION_TEXT, .value = "COL", .help = "the one up the side"};
static const Option line_option = {.name = "line", .help = "join the points, in order of x"};

typedef struct {
    Sink sink;
    Point *points, least, most;
    size_t count, capacity;
} Cloud;

static bool begin_cloud(Sink *sink, const Column *columns, Error *error) {
    (void)columns;
    return sink->width == 2 || FAIL(error, "--x and --y each take one column");
}

static bool add_point(Sink *sink, const Cell *cells, Error *error) {
    Cloud *cloud = (Cloud *)sink;
    double at[2];
    for (int i = 0; i < 2; i++) {
        if (cell_has_bytes(cells[i]))
            return FAIL(error,
                        "--%c needs numbers, and has the text '%.*s'; one word makes a whole "
                        "imported column text",
                        "xy"[i], SPAN_SHOWN(cells[i].text));
        at[i] = cells[i].type == CELL_INTEGER ? (double)cells[i].integer : as_real(cells[i]);
    }
    const bool plottable = fabs(at[0]) < 1e150 && fabs(at[1]) < 1e150; /* and neither is NULL */
    if (!plottable) return true;
    if (cloud->count == MOST_POINTS)
        return FAIL(error, "there are more than the limit of %s points; add --where",
                    with_commas(MOST_POINTS).text);
    if (!grow(&cloud->points, &cloud->capacity, cloud->count + 1, sizeof(Point), error))
        return false;
    cloud->points[cloud->count++] = (Point){at[0], at[1]};
    cloud->least = (Point){fmin(cloud->least.x, at[0]), fmin(cloud->least.y, at[1])};
    cloud->most = (Point){fmax(cloud->most.x, at[0]), fmax(cloud->most.y, at[1])};
    return true;
}

static bool read_cloud(ToolCall *call, bool ordered, Cloud *cloud, Error *error) {
    const Arguments *arguments = call->arguments;
    if (!option_given(arguments, &x_option) || !option_given(arguments, &y_option))
        return FAIL(error, "say what to plot, with --x COL and --y COL");
    UserSql sql = {0};
    user_sql_add_expression(&sql, "SELECT ", "--x", option_text(arguments, &x_option), "");
    user_sql_add_expression(&sql, ", ", "--y", option_text(arguments, &y_option), "");
    user_sql_add_source(&sql, catalog_of(call), arguments->words[0], arguments);
    buffer_add_text(&sql.text, ordered ? " ORDER BY 1, 2" : "");
    const bool ok =
        catalog_open(catalog_of(call), ACCESS_READ, error) &&
        catalog_require(catalog_of(call), arguments->words[0], error) &&
        catalog_sql(catalog_of(call), &sql, arguments, &cloud->sink, error) &&
        (cloud->count > 0 || FAIL(error, "no row has both numbers, so there is nothing to plot"));
    user_sql_free(&sql);
    return ok;
}

/* Adds the points to the path, as a line or as dots. A point is left out where one is drawn
 * already, so the file stays small however many there are. */
static void add_cloud(cairo_t *pen, const Cloud *cloud, Scale across, Scale up, bool dots) {
    enum { PER_MM = 3 };
    bool inked[WIDTH * PER_MM][HEIGHT * PER_MM] = {{false}};
    for (size_t i = 0; i < cloud->count; i++) {
        const Point at = {place_on(across, cloud->points[i].x, LEFT, RIGHT),
                          place_on(up, cloud->points[i].y, BOTTOM, TOP)};
        bool *spot = &inked[(int)(fmin(fmax(at.x, 0), RIGHT) * PER_MM)]
                           [(int)(fmin(fmax(at.y, 0), BOTTOM) * PER_MM)];
        if (*spot) continue;
        *spot = true;
        if (dots) cairo_move_to(pen, at.x, at.y);
        cairo_line_to(pen, at.x, at.y);
    }
}

static void draw_cloud(cairo_t *pen, const Cloud *cloud, Scale across, Scale up, bool joined) {
    enum { FEW = 100, CROWD = 3000 };
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    if (joined) {
        add_cloud(pen, cloud, across, up, false);
        stroke_with(pen, series_color(0), 0.4);
        if (cloud->count > FEW) return; /* dots would hide the line */
    }
    double dot = 1.8;
    if (cloud->count > FEW) dot = 1;
    if (cloud->count > CROWD) dot = 0.55;
    add_cloud(pen, cloud, across, up, true);
    stroke_with(pen, series_color(0), dot);
}

static void note_repeats(Context *context, const Cloud *cloud) {
    for (size_t i = 1; i < cloud->count; i++) {
        if (cloud->points[i].x != cloud->points[i - 1].x) continue;
        context_note(
            context,
            "several rows have x = %g, so the line may join different series; --where picks one",
            cloud->points[i].x);
        return;
    }
}

static bool draw_plot(ToolCall *call, Canvas *canvas, Error *error) {
    const bool joined = option_given(call->arguments, &line_option);
    Cloud cloud = {.sink = {.begin = begin_cloud, .row = add_point},
                   .least = {INFINITY, INFINITY},
                   .most = {-INFINITY, -INFINITY}};
    const bool ok = read_cloud(call, joined, &cloud, error);
    if (ok) {
        const Scale across = scale_for(cloud.least.x, cloud.most.x),
                    up = scale_for(cloud.least.y, cloud.most.y);
        const char *where = option_text(call->arguments, &where_option);
        canvas_new_page(canvas, (Point){WIDTH, HEIGHT});
        draw_axis(canvas, across, false, "", option_text(call->arguments, &x_option));
        draw_axis(canvas, up, true, "", option_text(call->arguments, &y_option));
        draw_text(canvas, (Point){LEFT, 6},
                  (Lettering){.height = 3.6, .bold = true, .widest = RIGHT - LEFT},
                  "%s%s%s%s (%s point%s)", call->arguments->words[0], where ? ", " : "",
                  where ? where : "", option_nth(call->arguments, &where_option, 1) ? ", ..." : "",
                  with_commas((int64_t)cloud.count).text, plural((int64_t)cloud.count));
        draw_cloud(canvas->pen, &cloud, across, up, joined);
        const int64_t lacking = cloud.sink.rows - (int64_t)cloud.count;
        if (lacking > 0)
            context_note(call->context, "left out %s row%s without a finite number",
                         with_commas(lacking).text, plural(lacking));
        if (joined) note_repeats(call->context, &cloud);
    }
    free(cloud.points);
    return ok;
}

const Picture plot_picture = {
    .usage = {.name = "draw plot",
              .words = "VIEW",
              .least_words = 1,
              .most_words = 1,
              .summary = "A scatter or line plot of two columns of a view or table.",
              .example = "ludex draw plot horse_boards --x expected_rolls --y l2 --where "
                         "'scratches = 4' -o plot.png",
              .options = OPTIONS(&x_option, &y_option, &where_option, &line_option, &param_option)},
    .draw = draw_plot,
};
