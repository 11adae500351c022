#include "ludex/draw/marks.h"

#include "ludex/base/memory.h"

enum { TICKS = 6, MOST_BINS = 100 };

static Scale axis_for(double least, double most, bool whole) {
    return (whole ? scale_for_whole : scale_for)(least, most, TICKS);
}

static void set_tint(cairo_t *pen, Color color, double opacity) {
    cairo_set_source_rgba(pen, (color >> 16) / 255.0, (color >> 8 & 0xFF) / 255.0,
                          (color & 0xFF) / 255.0, opacity);
}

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
    chart.across = axis_for(cloud->least.x, cloud->most.x, cloud->whole_x);
    chart.up = axis_for(cloud->least.y, cloud->most.y, cloud->whole_y);
    draw_chart(canvas, &chart);
    cairo_t *pen = canvas->pen;
    double dot = 1.8;
    if (cloud->count > FEW) dot = 1;
    if (cloud->count > CROWD) dot = 0.55;
    const bool overlaid = cloud->count > CROWD && cloud->series.count > 1;
    size_t sizes[MOST_SERIES] = {0};
    for (size_t i = 0; i < cloud->count; i++) sizes[cloud->points[i].series]++;
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    for (int series = 0; series < cloud->series.count; series++) {
        if (joined) {
            set_color(pen, legend_color(series));
            cairo_set_line_width(pen, 0.4);
            stroke_series(pen, &chart, cloud, series, false);
            if (sizes[series] > FEW) continue; /* dots would hide the line */
        }
        set_tint(pen, legend_color(series), overlaid ? 0.6 : 1);
        cairo_set_line_width(pen, dot);
        stroke_series(pen, &chart, cloud, series, true);
    }
}

bool draw_bars(Canvas *canvas, Chart chart, const Cloud *cloud, Error *error) {
    uint32_t *drawn = allocate((size_t)cloud->categories.count, sizeof(uint32_t), error);
    if (!drawn) return false;
    chart.categories = &cloud->categories;
    chart.up = axis_for(fmin(0, cloud->least.y), fmax(0, cloud->most.y), cloud->whole_y);
    draw_chart(canvas, &chart);
    bool ok = true;
    for (const Datum *bar = cloud->points; ok && bar < cloud->points + cloud->count; bar++) {
        const int category = (int)bar->at.x;
        if (drawn[category] >> bar->series & 1)
            ok = FAIL(error,
                      "several rows have x = %.*s, and a bar shows one; tell them apart with "
                      "--series or --where, or add them up with GROUP BY in --sql",
                      SPAN_SHOWN(lexicon_word(&cloud->categories, category)));
        drawn[category] |= UINT32_C(1) << bar->series;
        draw_bar(canvas->pen, &chart, category, bar->series, bar->at.y);
    }
    free(drawn);
    return ok;
}

/* About the square root of the count. A bin holds its lower edge, and the last its upper one too,
 * except that whole numbers get the same number of values in each. */
static Scale bins_for(const Cloud *cloud) {
    const double least = cloud->least.x, most = cloud->most.x;
    const int wanted = (int)fmin(fmax(sqrt((double)cloud->count), 10), 40);
    if (!cloud->whole_x) return scale_for(least, most, wanted);
    const Scale bins = scale_for_whole(least, most + 1, wanted);
    return bins.step > 1 ? bins : (Scale){least - 0.5, most + 0.5, 1};
}

static void draw_bins(cairo_t *pen, const Chart *chart, Scale bins, const int *counts, int series) {
    const bool alone = chart->legend.count < 2;
    for (int bin = 0; bin < scale_steps(bins); bin++) {
        const double left = bins.least + bin * bins.step;
        const Point from = chart_place(chart, (Point){left, counts[bin]}),
                    to = chart_place(chart, (Point){left + bins.step, counts[bin]});
        if (alone) {
            cairo_rectangle(pen, from.x + 0.1, from.y, to.x - from.x - 0.2, CHART_BOTTOM - from.y);
            continue;
        }
        if (bin == 0) cairo_move_to(pen, from.x, CHART_BOTTOM);
        cairo_line_to(pen, from.x, from.y);
        cairo_line_to(pen, to.x, to.y);
        if (bin + 1 == scale_steps(bins)) cairo_line_to(pen, to.x, CHART_BOTTOM);
    }
    set_tint(pen, legend_color(series), alone ? 1 : 0.5 / chart->legend.count);
    cairo_fill_preserve(pen);
    stroke_with(pen, legend_color(series), alone ? 0 : 0.4);
}

void draw_histogram(Canvas *canvas, Chart chart, const Cloud *cloud) {
    const Scale bins = bins_for(cloud);
    int counts[MOST_SERIES][MOST_BINS] = {{0}}, highest = 0;
    for (const Datum *point = cloud->points; point < cloud->points + cloud->count; point++) {
        const double steps = (point->at.x - bins.least) / bins.step + 1e-9; /* 0.3 is on an edge */
        int *count = &counts[point->series][(int)fmax(0, fmin(steps, scale_steps(bins) - 1))];
        if (++*count > highest) highest = *count;
    }
    chart.across = axis_for(bins.least, bins.most, cloud->whole_x);
    chart.up = axis_for(0, highest, true);
    draw_chart(canvas, &chart);
    for (int series = 0; series < cloud->series.count; series++)
        draw_bins(canvas->pen, &chart, bins, counts[series], series);
}
