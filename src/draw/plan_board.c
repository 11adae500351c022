#include "ludex/draw/plan_board.h"

#include "ludex/base/text.h"

#include <math.h>
#include <stdio.h>

#define CAPTION(plan, x, y, size, ...)                                                             \
    snprintf(add_caption((plan), (Point){(x), (y)}, (size)), CAPTION_SIZE, __VA_ARGS__)

static char *add_caption(Template *plan, Point at, double height) {
    plan->captions[plan->caption_count] = (Caption){.at = at, .height = height};
    return plan->captions[plan->caption_count++].text;
}

static HoleKind kind_of_step(int step, int steps) {
    if (step == 0) return HOLE_START;
    return step == steps ? HOLE_FINISH : HOLE_TRACK;
}

bool template_plan(const Rules *rules, const Board *board, double pitch, double length,
                   double drill, Template *plan, Error *error) {
    const Dice *dice = &rules->dice;
    int longest = 1;
    for (int lane = 0; lane < dice->horses; lane++)
        longest = board->steps[lane] > longest ? board->steps[lane] : longest;
    /* In pitches: a margin with the horse's number, the scratch holes, the track, a margin with the
     * counts. */
    const double before = 2.5 + rules->scratches, after = 4, pitches = before + longest + after;
    if (length > 0) pitch = length / pitches;
    if (pitch < drill + 1)
        return FAIL(error,
                    "holes of %.3gmm, %.3gmm apart, would run into each other; give a smaller "
                    "--drill, or a larger --pitch or --length",
                    drill, pitch);
    const double gap = fmin(1.2 * pitch, fmax(25, 3 * drill)), top = 1.5 * gap,
                 text = 0.36 * fmin(pitch, gap);
    *plan = (Template){.size = {pitches * pitch, 2 * top + (dice->horses - 1) * gap},
                       .drill = drill,
                       .start = before * pitch,
                       .finish = (before + longest) * pitch};
    for (int lane = 0; lane < dice->horses; lane++) {
        const int steps = board->steps[lane];
        const double y = top + lane * gap;
        for (int i = 0; i < rules->scratches; i++)
            plan->holes[plan->hole_count++] =
                (Hole){{plan->start - (i + 1) * pitch, y}, HOLE_SCRATCH};
        for (int step = 0; step <= steps; step++)
            plan->holes[plan->hole_count++] = (Hole){
                {plan->start + step * longest * pitch / steps, y}, kind_of_step(step, steps)};
        CAPTION(plan, 1.2 * pitch, y, 1.6 * text, "%d", dice->count + lane);
        CAPTION(plan, plan->finish + pitch, y, 1.2 * text, "%d", dice->count + lane);
        CAPTION(plan, plan->finish + 2.7 * pitch, y - 0.4 * text, 0.7 * text, "%d step%s", steps,
                plural(steps));
        CAPTION(plan, plan->finish + 2.7 * pitch, y + 0.5 * text, 0.7 * text, "%d hole%s",
                steps - 1, plural(steps - 1));
    }
    const double heading = text * (longest < 3 ? 0.6 : 1);
    CAPTION(plan, plan->start, top - gap, heading, "start");
    CAPTION(plan, plan->finish, top - gap, heading, "finish");
    if (rules->scratches > 1)
        CAPTION(plan, plan->start - (rules->scratches + 1.6) * pitch / 2, top - gap, text,
                "scratch");
    CAPTION(plan, plan->size.x / 2, plan->size.y - 0.45 * gap, 0.7 * text,
            "%.1f x %.1f mm, drill %.3g mm", plan->size.x, plan->size.y, drill);
    return true;
}

void template_svg(const Template *plan, Buffer *out) {
    static const char *const kinds[] = {"scratch", "start", "track", "finish"};
    const Point size = plan->size;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.3fmm\" height=\"%.3fmm\" "
                  "viewBox=\"0 0 %.3f %.3f\">\n"
                  "<g id=\"cut\" fill=\"none\" stroke=\"#f00\" stroke-width=\"0.1\">\n<rect "
                  "width=\"%.3f\" height=\"%.3f\"/>\n",
                  size.x, size.y, size.x, size.y, size.x, size.y);
    for (const Hole *hole = plan->holes; hole < plan->holes + plan->hole_count; hole++)
        buffer_printf(out, "<circle class=\"%s\" cx=\"%.4f\" cy=\"%.4f\" r=\"%.4f\"/>\n",
                      kinds[hole->kind], hole->at.x, hole->at.y, plan->drill / 2);
    buffer_add_text(out,
                    "</g>\n<g id=\"engrave\" font-family=\"sans-serif\" text-anchor=\"middle\">\n");
    for (int i = 0; i < 2; i++)
        buffer_printf(out, "<path d=\"M%.3f %.3fV%.3f\" stroke=\"#000\" stroke-width=\"0.3\"/>\n",
                      i ? plan->finish : plan->start, plan->holes[0].at.y * 0.65,
                      size.y - plan->holes[0].at.y * 0.65);
    for (const Caption *caption = plan->captions; caption < plan->captions + plan->caption_count;
         caption++)
        buffer_printf(out, "<text x=\"%.3f\" y=\"%.3f\" font-size=\"%.3f\">%s</text>\n",
                      caption->at.x, caption->at.y + 0.35 * caption->height, caption->height,
                      caption->text);
    buffer_add_text(out, "</g>\n</svg>\n");
}
