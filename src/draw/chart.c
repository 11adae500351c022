#include "ludex/draw/chart.h"

#include "ludex/base/number.h"
#include "ludex/draw/lettering.h"

enum { LONGEST_NAME = 42, RIGHT_MARGIN = 8 };

static const double tick_letters = 2.8, slant = M_PI / 3;

static int bars_in_category(const Chart *chart) {
    return chart->legend.count > 0 ? chart->legend.count : 1;
}

/* Each category has room for a slanted name, and for bars that can be seen. */
static double right_edge(const Chart *chart) {
    if (!chart->categories) return CHART_RIGHT;
    const double each = fmax(4, bars_in_category(chart));
    return fmax(CHART_RIGHT, CHART_LEFT + each * chart->categories->count);
}

Point chart_place(const Chart *chart, Point value) {
    const Scale across =
        chart->categories ? (Scale){0, chart->categories->count, 1} : chart->across;
    return (Point){place_on(across, value.x, CHART_LEFT, right_edge(chart)),
                   place_on(chart->up, value.y, CHART_BOTTOM, CHART_TOP)};
}

void draw_bar(cairo_t *pen, const Chart *chart, int category, int series, double value) {
    const double width = 0.8 / bars_in_category(chart), left = category + 0.1 + series * width;
    const Point foot = chart_place(chart, (Point){left + 0.04 * width, 0}),
                head = chart_place(chart, (Point){left + 0.96 * width, value});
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

static void draw_number(Canvas *canvas, Point at, Lettering lettering, Scale scale, double value,
                        const char *unit) {
    const double largest = fmax(-scale.least, scale.most);
    const bool long_whole = scale.step >= 1 && largest >= 10000 && largest < 1e10;
    const bool round_enough = scale.step > largest / 1e4; /* for 2e+12 to say it all */
    if (long_whole)
        draw_text(canvas, at, lettering, "%s%s", value < 0 ? "-" : "",
                  with_commas(llround(fabs(value))).text);
    else draw_text(canvas, at, lettering, "%.*g%s", round_enough ? 6 : 15, value, unit ? unit : "");
}

static Color rule_color(int tick, double value) {
    if (tick == 0) return INK;
    return value == 0 ? GREY : PALE;
}

static void draw_numbers_up(Canvas *canvas, const Chart *chart) {
    const Lettering lettering = {.height = tick_letters, .anchor = 1, .widest = 14};
    for (int i = 0; i <= scale_steps(chart->up); i++) {
        const double value = scale_tick(chart->up, i), y = chart_place(chart, (Point){0, value}).y;
        add_line(canvas->pen, (Point){CHART_LEFT, y}, (Point){right_edge(chart), y});
        stroke_with(canvas->pen, rule_color(i, value), 0.2);
        draw_number(canvas, (Point){CHART_LEFT - 1.5, y}, lettering, chart->up, value,
                    chart->y_unit);
    }
}

static void draw_numbers_across(Canvas *canvas, const Chart *chart) {
    const Lettering lettering = {.height = tick_letters, .anchor = 0.5, .widest = 14};
    for (int i = 0; i <= scale_steps(chart->across); i++) {
        const double value = scale_tick(chart->across, i),
                     x = chart_place(chart, (Point){value, 0}).x;
        add_line(canvas->pen, (Point){x, CHART_TOP}, (Point){x, CHART_BOTTOM});
        stroke_with(canvas->pen, rule_color(i, value), 0.2);
        draw_number(canvas, (Point){x, CHART_BOTTOM + 3.5}, lettering, chart->across, value, NULL);
    }
}

/* How far the categories' names hang down when slanted; 0 if they fit side by side. */
static double slanted_depth(Canvas *canvas, const Chart *chart) {
    if (!chart->categories) return 0;
    double widest = 0;
    for (int i = 0; i < chart->categories->count; i++)
        widest = fmax(widest,
                      text_breadth(canvas, tick_letters, lexicon_word(chart->categories, i).start));
    const double room = (right_edge(chart) - CHART_LEFT) / chart->categories->count - 1;
    return widest <= fmin(room, LONGEST_NAME) ? 0 : fmin(widest, LONGEST_NAME) * sin(slant);
}

static void draw_categories(Canvas *canvas, const Chart *chart, bool slanted) {
    const Lettering lettering = {.height = tick_letters,
                                 .anchor = slanted ? 1 : 0.5,
                                 .widest = LONGEST_NAME,
                                 .cut_at = 1.2 * LONGEST_NAME};
    for (int i = 0; i < chart->categories->count; i++) {
        const Point at = {chart_place(chart, (Point){i + 0.5, 0}).x,
                          CHART_BOTTOM + (slanted ? 2 : 3.5)};
        draw_turned(canvas, at, slanted ? slant : 0, lettering,
                    lexicon_word(chart->categories, i).start);
    }
}

static Lettering title_lettering(double room) {
    return (Lettering){.height = 3.4, .anchor = 0.5, .widest = room, .cut_at = 1.3 * room};
}

void draw_chart(Canvas *canvas, const Chart *chart) {
    const double width = right_edge(chart) - CHART_LEFT, depth = slanted_depth(canvas, chart);
    const double foot = CHART_BOTTOM + 14 + depth;
    canvas_new_page(canvas, (Point){right_edge(chart) + RIGHT_MARGIN,
                                    foot + legend_height(canvas, &chart->legend, width)});
    draw_text(canvas, (Point){CHART_LEFT, 6},
              (Lettering){.height = 3.6, .bold = true, .widest = width, .cut_at = 1.3 * width},
              "%s", chart->title);
    if (chart->categories) draw_categories(canvas, chart, depth > 0);
    else draw_numbers_across(canvas, chart);
    draw_numbers_up(canvas, chart);
    draw_turned(canvas, (Point){CHART_LEFT + width / 2, foot - 5}, 0, title_lettering(width),
                chart->x_title);
    draw_turned(canvas, (Point){4, (CHART_TOP + CHART_BOTTOM) / 2.0}, M_PI / 2,
                title_lettering(CHART_BOTTOM - CHART_TOP), chart->y_title);
    draw_legend(canvas, &chart->legend, (Point){CHART_LEFT, foot - 1}, width);
}
