#include "ludex/draw/chart.h"

#include "ludex/base/number.h"

/* In mm. */
enum { LONGEST_NAME = 42, WIDEST_NUMBER = 14, RIGHT_MARGIN = 8, LEGEND_LINE = 5, SWATCH = 3 };
static const double tick_letters = 2.8, below_axis = 3.5, beside_axis = 1.5;

static const double slant = M_PI / 3;
static const double most_shrinkage = 1.3; /* a text that is longer still loses its middle */

/* The step that cuts a length of 6 to 60 into about six. */
static double round_step(double length) {
    if (length > 35) return 10;
    if (length > 16) return 5;
    return length > 8 ? 2 : 1;
}

Scale scale_for(double least, double most, int steps, bool whole) {
    const double tiny = 1e-300, rounding = 1e-12;
    double spread = most - least;
    if (spread <= rounding * fabs(most) + tiny) /* all one value */
        spread = fabs(most) > tiny ? fabs(most) : 1;
    const double power = pow(10, floor(log10(spread / steps)));
    const double step = fmax(whole ? 1 : 0, power * round_step(spread / power * 6 / steps));
    const Scale scale = {floor(least / step) * step, ceil(most / step) * step, step};
    return scale.most > scale.least ? scale : (Scale){scale.least - step, scale.most + step, step};
}

int scale_steps(Scale scale) { return (int)lround((scale.most - scale.least) / scale.step); }

/* The value after so many steps, which is exactly 0 where it should be, and never -0. */
static double scale_tick(Scale scale, int steps) {
    return (round(scale.least / scale.step) + steps) * scale.step + 0.0;
}

static double place_on(Scale scale, double value, double from, double to) {
    return from + (to - from) * (value - scale.least) / (scale.most - scale.least);
}

/* After the strong colours come the same halfway to white, and then halfway to black. */
Color legend_color(int series) {
    enum { STRONG_COLORS = 8 };
    const Color strong = series_color(series), half = strong >> 1 & 0x7F7F7F;
    if (series < STRONG_COLORS) return strong;
    return series < 2 * STRONG_COLORS ? half + 0x808080 : half;
}

/* The width of each of the columns that a legend's names stand in. */
static double legend_column(Canvas *canvas, const Legend *legend, double width) {
    const double indent = 5, gap = 5;
    double widest = 0;
    for (int i = 0; i < legend->count; i++)
        widest = fmax(widest, text_breadth(canvas, small_text, legend->names[i]));
    return fmin(indent + widest + gap, width / 2);
}

static double legend_height(Canvas *canvas, const Legend *legend, double width) {
    if (legend->count == 0) return 0;
    const double columns = floor(width / legend_column(canvas, legend, width)), padding = 2;
    return LEGEND_LINE * (ceil(legend->count / columns) + (legend->title != NULL)) + padding;
}

static void draw_legend(Canvas *canvas, const Legend *legend, Point top_left, double width) {
    const double column = legend_column(canvas, legend, width), indent = 4.5, gap = 2.5;
    const double room = column - indent - gap;
    const int columns = (int)(width / column);
    const Lettering title = {.height = small_text, .bold = true, .cut_at = width};
    const Lettering name = {.height = small_text, .widest = room, .cut_at = most_shrinkage * room};
    if (legend->title)
        draw_text(canvas, moved(top_left, 0, LEGEND_LINE / 2.0), title, "%s", legend->title);
    for (int i = 0; i < legend->count; i++) {
        const int line = i / columns + (legend->title != NULL);
        const Point key = moved(top_left, i % columns * column, (line + 0.5) * LEGEND_LINE);
        cairo_rectangle(canvas->pen, key.x, key.y - SWATCH / 2.0, SWATCH, SWATCH);
        fill_with(canvas->pen, legend_color(i));
        draw_text(canvas, moved(key, indent, 0), name, "%s", legend->names[i]);
    }
}

static int bars_in_category(const Chart *chart) {
    return chart->legend.count > 0 ? chart->legend.count : 1;
}

/* Each category has room for a slanted name, and for bars that can be seen. */
static double right_edge(const Chart *chart) {
    if (!chart->categories) return CHART_RIGHT;
    const double name_room = 4, bar_room = 1;
    const double each = fmax(name_room, bar_room * bars_in_category(chart));
    return fmax(CHART_RIGHT, CHART_LEFT + each * chart->categories->count);
}

Point chart_place(const Chart *chart, Point value) {
    const Scale across =
        chart->categories ? (Scale){0, chart->categories->count, 1} : chart->across;
    return (Point){place_on(across, value.x, CHART_LEFT, right_edge(chart)),
                   place_on(chart->up, value.y, CHART_BOTTOM, CHART_TOP)};
}

void draw_bar(cairo_t *pen, const Chart *chart, int category, int series, double value) {
    const double category_margin = 0.1, bar_margin = 0.04; /* as shares of their widths */
    const double width = (1 - 2 * category_margin) / bars_in_category(chart);
    const double left = category + category_margin + series * width;
    const Point foot = chart_place(chart, (Point){left + bar_margin * width, 0}),
                head = chart_place(chart, (Point){left + (1 - bar_margin) * width, value});
    cairo_rectangle(pen, foot.x, foot.y, head.x - foot.x, head.y - foot.y);
    fill_with(pen, legend_color(series));
}

static void draw_turned(Canvas *canvas, Point at, double angle, Lettering lettering,
                        const char *text) {
    cairo_save(canvas->pen);
    cairo_translate(canvas->pen, at.x, at.y);
    cairo_rotate(canvas->pen, -angle);
    draw_text(canvas, (Point){0, 0}, lettering, "%s", text);
    cairo_restore(canvas->pen);
}

static void draw_number(Canvas *canvas, Point at, Alignment align, Scale scale, double value,
                        const char *unit) {
    const Lettering lettering = {.height = tick_letters, .align = align, .widest = WIDEST_NUMBER};
    const double largest = fmax(-scale.least, scale.most);
    const bool long_whole = scale.step >= 1 && largest >= 10000 && largest < 1e10;
    const bool round_enough = scale.step > largest / 1e4; /* for 2e+12 to say it all */
    if (long_whole)
        draw_text(canvas, at, lettering, "%s%s", value < 0 ? "-" : "",
                  with_commas(llround(fabs(value))).text);
    else draw_text(canvas, at, lettering, "%.*g%s", round_enough ? 6 : 15, value, unit ? unit : "");
}

/* A line of the grid. The first is the axis. */
static void draw_rule(cairo_t *pen, Point from, Point to, int tick, double value) {
    const Color faint = value == 0 ? GREY : PALE;
    add_line(pen, from, to);
    stroke_with(pen, tick == 0 ? INK : faint, 0.2);
}

static void draw_axes(Canvas *canvas, const Chart *chart) {
    for (int i = 0; !chart->categories && i <= scale_steps(chart->across); i++) {
        const double value = scale_tick(chart->across, i);
        const Point foot = {chart_place(chart, (Point){value, 0}).x, CHART_BOTTOM};
        draw_rule(canvas->pen, (Point){foot.x, CHART_TOP}, foot, i, value);
        draw_number(canvas, moved(foot, 0, below_axis), CENTRED, chart->across, value, NULL);
    }
    for (int i = 0; i <= scale_steps(chart->up); i++) {
        const double value = scale_tick(chart->up, i);
        const Point left = {CHART_LEFT, chart_place(chart, (Point){0, value}).y};
        draw_rule(canvas->pen, left, (Point){right_edge(chart), left.y}, i, value);
        draw_number(canvas, moved(left, -beside_axis, 0), FLUSH_RIGHT, chart->up, value,
                    chart->y_unit);
    }
}

/* How far the categories' names hang down when slanted; 0 if they fit side by side. */
static double slanted_depth(Canvas *canvas, const Chart *chart) {
    if (!chart->categories) return 0;
    double widest = 0;
    const Lexicon *names = chart->categories;
    for (int i = 0; i < names->count; i++)
        widest = fmax(widest, text_breadth(canvas, tick_letters, lexicon_word(names, i).start));
    const double gap = 1, room = (right_edge(chart) - CHART_LEFT) / names->count - gap;
    return widest <= fmin(room, LONGEST_NAME) ? 0 : fmin(widest, LONGEST_NAME) * sin(slant);
}

static void draw_categories(Canvas *canvas, const Chart *chart, bool slanted) {
    const Lettering lettering = {.height = tick_letters,
                                 .align = slanted ? FLUSH_RIGHT : CENTRED,
                                 .widest = LONGEST_NAME,
                                 .cut_at = 1.2 * LONGEST_NAME};
    const double below_slanted = 2, y = CHART_BOTTOM + (slanted ? below_slanted : below_axis);
    for (int i = 0; i < chart->categories->count; i++)
        draw_turned(canvas, (Point){chart_place(chart, (Point){i + 0.5, 0}).x, y},
                    slanted ? slant : 0, lettering, lexicon_word(chart->categories, i).start);
}

static Lettering axis_title(double room) {
    return (Lettering){
        .height = label_text, .align = CENTRED, .widest = room, .cut_at = most_shrinkage * room};
}

void draw_chart(Canvas *canvas, const Chart *chart) {
    const double title_y = 6, y_title_x = 4, x_title_drop = 9, legend_drop = 13, foot_drop = 14;
    const double width = right_edge(chart) - CHART_LEFT, depth = slanted_depth(canvas, chart);
    const double height =
        CHART_BOTTOM + foot_drop + depth + legend_height(canvas, &chart->legend, width);
    const Point under_names = {CHART_LEFT, CHART_BOTTOM + depth};
    const Lettering title = {
        .height = body_text, .bold = true, .widest = width, .cut_at = most_shrinkage * width};
    canvas_new_page(canvas, (Point){right_edge(chart) + RIGHT_MARGIN, height});
    draw_text(canvas, (Point){CHART_LEFT, title_y}, title, "%s", chart->title);
    if (chart->categories) draw_categories(canvas, chart, depth > 0);
    draw_axes(canvas, chart);
    draw_turned(canvas, moved(under_names, width / 2, x_title_drop), 0, axis_title(width),
                chart->x_title);
    draw_turned(canvas, (Point){y_title_x, (CHART_TOP + CHART_BOTTOM) / 2.0}, M_PI / 2,
                axis_title(CHART_BOTTOM - CHART_TOP), chart->y_title);
    draw_legend(canvas, &chart->legend, moved(under_names, 0, legend_drop), width);
}
