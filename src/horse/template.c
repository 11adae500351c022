#include "ludex/horse/template.h"

#include "ludex/base/number.h"

#include <stdio.h>

const Option pitch_option = {.name = "pitch",
                             .label = "Hole spacing",
                             .kind = OPTION_TEXT,
                             .value = "LENGTH",
                             .preset = "15mm",
                             .help = "the distance between the holes of the longest lane; with "
                                     "--length, the least that will do"};
const Option length_option = {.name = "length",
                              .kind = OPTION_TEXT,
                              .value = "LENGTH",
                              .help = "the length of the whole board"};
const Option drill_option = {.name = "drill",
                             .label = "Drill size",
                             .kind = OPTION_TEXT,
                             .value = "LENGTH",
                             .preset = "5mm",
                             .help = "the diameter of a hole"};

const Option width_option = {.name = "width",
                             .kind = OPTION_TEXT,
                             .value = "LENGTH",
                             .help = "the width of the whole board, across the lanes"};

const char *const hole_names[] = {"scratch", "start", "track", "finish"};

#define CAPTION(plan, note, x, y, size, ...)                                                       \
    snprintf(add_caption((plan), (note), (Point){(x), (y)}, (size)), CAPTION_SIZE, __VA_ARGS__)
enum { ENGRAVED, NOTED };

static char *add_caption(Template *plan, bool is_note, Point at, double height) {
    plan->captions[plan->caption_count] = (Caption){.at = at, .height = height, .is_note = is_note};
    return plan->captions[plan->caption_count++].text;
}

/* In pitches: a margin with the horse's number, the scratch holes, the track, and another margin.
 * In gaps between the lanes: a margin above and below. */
static const double margin_before = 2.5, margin_after = 4, margin_across = 1.5;
static const double least_wall = 1; /* mm of wood between two holes */

typedef struct {
    double pitch, gap, drill;
    int longest;
} Spacing;

static const double rounding = 1e-9; /* so that what just fits in inches fits in millimetres */

static double pitches_long(const Rules *rules, int longest) {
    return margin_before + rules->scratches + longest + margin_after;
}

static bool read_pitch(const Arguments *arguments, double *pitch, Error *error) {
    return option_length(arguments, &pitch_option, 2, 200, pitch, error);
}

static bool read_drill(const Arguments *arguments, double *drill, Error *error) {
    return option_length(arguments, &drill_option, 0.5, 50, drill, error);
}

bool plank_measure(const Arguments *arguments, bool heeds_pitch, const Rules *rules, Plank *plank,
                   Error *error) {
    double wanted = 0;
    if (heeds_pitch && !read_pitch(arguments, &wanted, error)) return false;
    if (!read_drill(arguments, &plank->drill, error)) return false;
    if (!option_length(arguments, &length_option, 30, 10000, &plank->length, error)) return false;
    plank->closest = fmax(wanted, plank->drill + least_wall);
    plank->steps = (int)fmax(0, plank->length / plank->closest + rounding - pitches_long(rules, 0));
    return true;
}

/* The holes spread out to fill the length. */
static bool space_by_length(const Arguments *arguments, const Rules *rules, Spacing *spacing,
                            Error *error) {
    Plank plank;
    const bool heeds_pitch = option_given(arguments, &pitch_option);
    if (!plank_measure(arguments, heeds_pitch, rules, &plank, error)) return false;
    const double pitches = pitches_long(rules, spacing->longest);
    spacing->drill = plank.drill;
    spacing->pitch = plank.length / pitches;
    if (spacing->longest <= plank.steps) return true;
    const bool too_tight = spacing->pitch < plank.drill + least_wall;
    return FAIL(
        error,
        "holes of %.3gmm, %.3gmm apart, would %s; this board needs a --length of %.0fmm or more",
        plank.drill, spacing->pitch, too_tight ? "run into each other" : "be closer than --pitch",
        ceil(pitches * plank.closest - rounding));
}

static bool space_by_pitch(const Arguments *arguments, Spacing *spacing, Error *error) {
    if (!read_pitch(arguments, &spacing->pitch, error)) return false;
    if (!read_drill(arguments, &spacing->drill, error)) return false;
    if (spacing->pitch >= spacing->drill + least_wall) return true;
    return FAIL(error,
                "holes of %.3gmm, %.3gmm apart, would run into each other; give a smaller "
                "--drill, or a larger --pitch",
                spacing->drill, spacing->pitch);
}

static bool choose_spacing(const Arguments *arguments, const Entry *entry, Spacing *spacing,
                           Error *error) {
    const int horses = entry->rules.dice.horses;
    spacing->longest = 1;
    for (int lane = 0; lane < horses; lane++)
        if (entry->board.steps[lane] > spacing->longest)
            spacing->longest = entry->board.steps[lane];
    if (option_given(arguments, &length_option)) {
        if (!space_by_length(arguments, &entry->rules, spacing, error)) return false;
    } else if (!space_by_pitch(arguments, spacing, error)) {
        return false;
    }
    spacing->gap = fmin(1.2 * spacing->pitch, fmax(25, 3 * spacing->drill));
    if (!option_given(arguments, &width_option)) return true;
    const double gaps = horses - 1 + 2 * margin_across, least = spacing->drill + least_wall;
    double width = 0;
    if (!option_length(arguments, &width_option, 10, 5000, &width, error)) return false;
    spacing->gap = width / gaps;
    if (spacing->gap >= least) return true;
    return FAIL(error,
                "holes of %.3gmm, in lanes %.3gmm apart, would run into each other; give a smaller "
                "--drill, or a --width of %.0fmm or more",
                spacing->drill, spacing->gap, ceil(least * gaps));
}

static HoleKind kind_of_step(int step, int steps) {
    if (step == 0) return HOLE_START;
    return step == steps ? HOLE_FINISH : HOLE_TRACK;
}

static double text_height(Spacing spacing) { return 0.36 * fmin(spacing.pitch, spacing.gap); }

static void add_lane(Template *plan, const Entry *entry, Spacing spacing, int lane) {
    const int steps = entry->board.steps[lane], horse = entry->rules.dice.count + lane;
    const double y = (margin_across + lane) * spacing.gap, pitch = spacing.pitch,
                 text = text_height(spacing);
    for (int scratch = 1; scratch <= entry->rules.scratches; scratch++)
        plan->holes[plan->hole_count++] =
            (Hole){{plan->start - scratch * pitch, y}, HOLE_SCRATCH, horse, scratch};
    for (int step = 0; step <= steps; step++) {
        const Point at = {plan->start + step * spacing.longest * pitch / steps, y};
        plan->holes[plan->hole_count++] = (Hole){at, kind_of_step(step, steps), horse, step};
    }
    CAPTION(plan, ENGRAVED, 1.2 * pitch, y, 1.6 * text, "%d", horse);
    CAPTION(plan, ENGRAVED, plan->finish + 1.2 * pitch, y, 1.2 * text, "%d", horse);
    CAPTION(plan, NOTED, plan->finish + 2.8 * pitch, y - 0.4 * text, 0.7 * text, "%d step%s", steps,
            plural(steps));
    CAPTION(plan, NOTED, plan->finish + 2.8 * pitch, y + 0.5 * text, 0.7 * text, "%d hole%s",
            steps - 1, plural(steps - 1));
}

static void add_headings(Template *plan, int scratches, const double *fees, Spacing spacing) {
    const double text = text_height(spacing), heading = text * (spacing.longest < 3 ? 0.6 : 1),
                 y = 0.35 * spacing.gap;
    CAPTION(plan, ENGRAVED, plan->start, y, heading, "start");
    CAPTION(plan, ENGRAVED, plan->finish, y, heading, "finish");
    if (scratches > 1)
        CAPTION(plan, ENGRAVED, plan->start - (scratches + 1.6) * spacing.pitch / 2, y, text,
                "scratch");
    for (int i = 0; i < scratches; i++) {
        const int digits = snprintf(NULL, 0, "%.10g", fees[i]);
        CAPTION(plan, ENGRAVED, plan->start - (i + 1) * spacing.pitch, 0.78 * spacing.gap,
                text * fmin(1, 3.0 / digits), "%.10g", fees[i]);
    }
    const double unit = plan->in_inches ? MM_PER_INCH : 1;
    const char *unit_name = plan->in_inches ? "in" : "mm";
    CAPTION(plan, NOTED, plan->size.x / 2, plan->size.y - 0.35 * spacing.gap, 0.7 * text,
            "%.5g x %.5g %s, drill %.4g %s", plan->size.x / unit, plan->size.y / unit, unit_name,
            plan->drill / unit, unit_name);
}

bool template_plan(const ToolCall *call, const Entry *entry, Template *plan, Error *error) {
    const Rules *rules = &entry->rules;
    Spacing spacing;
    double fees[MAX_HORSES];
    if (!choose_spacing(call->arguments, entry, &spacing, error)) return false;
    if (!fees_read(call->arguments, rules, fees, error)) return false;
    const double before = margin_before + rules->scratches;
    const Option *measure = first_given(
        call->arguments, OPTIONS(&length_option, &pitch_option, &width_option, &drill_option));
    *plan = (Template){.size = {pitches_long(rules, spacing.longest) * spacing.pitch,
                                (rules->dice.horses - 1 + 2 * margin_across) * spacing.gap},
                       .drill = spacing.drill,
                       .in_inches = measure && option_in_inches(call->arguments, measure),
                       .inset = margin_across * spacing.gap * 0.65,
                       .start = before * spacing.pitch,
                       .finish = (before + spacing.longest) * spacing.pitch};
    for (int lane = 0; lane < rules->dice.horses; lane++) add_lane(plan, entry, spacing, lane);
    add_headings(plan, rules->scratches, fees, spacing);
    context_note(call->context, "the board is %.1f x %.1f mm (%.2f x %.2f in), with %d holes",
                 plan->size.x, plan->size.y, plan->size.x / MM_PER_INCH, plan->size.y / MM_PER_INCH,
                 plan->hole_count);
    return true;
}

const Option fees_option = {
    .name = "fees",
    .kind = OPTION_TEXT,
    .value = "F,F...",
    .help =
        "the chips that the first horse scratched costs, the second and so on; otherwise 1,2,3..."};

bool fees_read(const Arguments *arguments, const Rules *rules, double fees[MAX_HORSES],
               Error *error) {
    const double most = 1e9;
    const char *typed = option_text(arguments, &fees_option);
    for (int i = 0; i < MAX_HORSES; i++) fees[i] = i + 1;
    if (!typed) return true;
    int count = 0;
    for (Span rest = span_of(typed), word; span_next(&rest, ", []", &word); count++) {
        double fee = 0;
        if (!real_parse(word.start, word.length, '.', &fee) || fee < 0 || fee > most)
            return FAIL(error, "--fees takes numbers from 0 to 1,000,000,000, not '%.*s'",
                        SPAN_SHOWN(word));
        if (count < MAX_HORSES) fees[count] = fee;
    }
    if (count == rules->scratches) return true;
    return FAIL(error, "--fees has %d fee%s, but --scratches is %d; give one for each", count,
                plural(count), rules->scratches);
}
