/* The ways to show a cloud: as dots or lines, as bars, and as a histogram. */
#include "ludex/draw/cloud.h"

enum { MOST_BINS = 100 };
static const double line_width = 0.4;

/* cairo's time grows as the square of a path that crosses itself, so a line is stroked a piece at a
 * time. Its ends are as round as its corners, so the joints do not show. */
static void extend_line(cairo_t *pen, Point to, int points_before) {
    enum { PIECE = 100 };
    cairo_line_to(pen, to.x, to.y);
    if (points_before % PIECE != 0) return;
    if (points_before > 0) cairo_stroke(pen);
    cairo_line_to(pen, to.x, to.y);
}

/* Strokes a series, as a line or as dots. A point is left out where one is drawn already, so the
 * file stays small however many there are. */
static void stroke_series(cairo_t *pen, const Chart *chart, const Cloud *cloud, int series,
                          bool dots) {
    enum { PER_MM = 3 };
    bool inked[CHART_RIGHT * PER_MM + 1][CHART_BOTTOM * PER_MM + 1] = {{false}};
    int drawn = 0;
    for (size_t i = 0; i < cloud->count; i++) {
        if (cloud->points[i].series != series) continue;
        const Point at = chart_place(chart, cloud->points[i].at);
        bool *spot = &inked[(int)(fmin(fmax(at.x, 0), CHART_RIGHT) * PER_MM)]
                           [(int)(fmin(fmax(at.y, 0), CHART_BOTTOM) * PER_MM)];
        if (*spot) continue;
        *spot = true;
        if (dots) add_line(pen, at, at);
        else extend_line(pen, at, drawn++);
    }
    cairo_stroke(pen);
}

void draw_points(Canvas *canvas, Chart chart, const Cloud *cloud, bool joined) {
    enum { FEW = 100, CROWD = 3000 };
    chart.across = scale_for(cloud->least.x, cloud->most.x, USUAL_STEPS, cloud->whole_x);
    chart.up = scale_for(cloud->least.y, cloud->most.y, USUAL_STEPS, cloud->whole_y);
    draw_chart(canvas, &chart);
    cairo_t *pen = canvas->pen;
    double dot_width = 1.8;
    if (cloud->count > FEW) dot_width = 1;
    if (cloud->count > CROWD) dot_width = 0.55;
    const double dot_opacity = cloud->count > CROWD && cloud->series.count > 1 ? 0.6 : 1;
    size_t sizes[MOST_SERIES] = {0};
    for (size_t i = 0; i < cloud->count; i++) sizes[cloud->points[i].series]++;
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    for (int series = 0; series < cloud->series.count; series++) {
        if (joined) {
            set_color(pen, legend_color(series), 1);
            cairo_set_line_width(pen, line_width);
            stroke_series(pen, &chart, cloud, series, false);
            if (sizes[series] > FEW) continue; /* dots would hide the line */
        }
        set_color(pen, legend_color(series), dot_opacity);
        cairo_set_line_width(pen, dot_width);
        stroke_series(pen, &chart, cloud, series, true);
    }
}

bool draw_bars(Canvas *canvas, Chart chart, const Cloud *cloud, Error *error) {
    bool drawn[MOST_CATEGORIES][MOST_SERIES] = {{false}};
    chart.categories = &cloud->categories;
    chart.up =
        scale_for(fmin(0, cloud->least.y), fmax(0, cloud->most.y), USUAL_STEPS, cloud->whole_y);
    draw_chart(canvas, &chart);
    for (const Datum *bar = cloud->points; bar < cloud->points + cloud->count; bar++) {
        const int category = (int)bar->at.x;
        if (drawn[category][bar->series])
            return FAIL(error,
                        "several rows have x = %.*s, and a bar shows one; tell them apart with "
                        "--series or --where, or add them up with GROUP BY in --sql",
                        SPAN_SHOWN(lexicon_word(&cloud->categories, category)));
        drawn[category][bar->series] = true;
        draw_bar(canvas->pen, &chart, category, bar->series, bar->at.y);
    }
    return true;
}

/* About the square root of the count. A bin holds its lower edge, and the last its upper one too,
 * except that whole numbers get the same number of values in each. */
static Scale bins_for(const Cloud *cloud) {
    const double least = cloud->least.x, most = cloud->most.x;
    const double fewest = 10, plenty = 40;
    const int wanted = (int)fmin(fmax(sqrt((double)cloud->count), fewest), plenty);
    if (!cloud->whole_x) return scale_for(least, most, wanted, false);
    const Scale bins = scale_for(least, most + 1, wanted, true);
    return bins.step > 1 ? bins : (Scale){least - 0.5, most + 0.5, 1};
}

/* One series is drawn as solid bars, and each of several as a tinted outline. */
static void draw_bins(cairo_t *pen, const Chart *chart, Scale bins, const int *counts, int series) {
    const bool alone = chart->legend.count < 2;
    const double gap = 0.2, opacity = alone ? 1 : 0.5 / chart->legend.count;
    for (int bin = 0; bin < scale_steps(bins); bin++) {
        const double left = bins.least + bin * bins.step;
        const Point from = chart_place(chart, (Point){left, counts[bin]}),
                    to = chart_place(chart, (Point){left + bins.step, counts[bin]});
        if (alone) {
            cairo_rectangle(pen, from.x + gap / 2, from.y, to.x - from.x - gap,
                            CHART_BOTTOM - from.y);
            continue;
        }
        if (bin == 0) cairo_move_to(pen, from.x, CHART_BOTTOM);
        cairo_line_to(pen, from.x, from.y);
        cairo_line_to(pen, to.x, to.y);
        if (bin + 1 == scale_steps(bins)) cairo_line_to(pen, to.x, CHART_BOTTOM);
    }
    set_color(pen, legend_color(series), opacity);
    cairo_fill_preserve(pen);
    stroke_with(pen, legend_color(series), alone ? 0 : line_width);
}

void draw_histogram(Canvas *canvas, Chart chart, const Cloud *cloud) {
    const Scale bins = bins_for(cloud);
    int counts[MOST_SERIES][MOST_BINS] = {{0}}, highest = 0;
    for (const Datum *point = cloud->points; point < cloud->points + cloud->count; point++) {
        const double steps = (point->at.x - bins.least) / bins.step + 1e-9; /* 0.3 is on an edge */
        int *count = &counts[point->series][(int)fmax(0, fmin(steps, scale_steps(bins) - 1))];
        if (++*count > highest) highest = *count;
    }
    chart.across = scale_for(bins.least, bins.most, USUAL_STEPS, cloud->whole_x);
    chart.up = scale_for(0, highest, USUAL_STEPS, true);
    draw_chart(canvas, &chart);
    for (int series = 0; series < cloud->series.count; series++)
        draw_bins(canvas->pen, &chart, bins, counts[series], series);
}
