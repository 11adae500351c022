/* `ludex cube coloring`. A label needs a digit for each colour. Going by the alphabet, rather than
 * by which colour comes first, keeps a cube's label the same however the cubes lie and in whatever
 * order they are given. */
#include "ludex/cube/family.h"
#include "ludex/cube/set.h"

#include <stdlib.h>

enum { DIGITS = 10, NO_DIGIT = -1 };

/* Of the colours that have no digit yet, the first in the alphabet; or -1. */
static int next_color(const CubeSet *set, const int digit_of[DIGITS]) {
    int next = -1;
    for (int color = 0; color < set->color_count; color++) {
        if (digit_of[color] != NO_DIGIT) continue;
        if (next < 0 || color_compare(span_of(set->colors[color]), span_of(set->colors[next])) < 0)
            next = color;
    }
    return next;
}

static bool choose_digits(Context *context, const CubeSet *set, int digit_of[DIGITS],
                          Error *error) {
    if (set->color_count > DIGITS)
        return FAIL(
            error,
            "labels have digits for %d colours, and these cubes have %d; give fewer at a time",
            DIGITS, set->color_count);
    unsigned taken = 0;
    for (int color = 0; color < set->color_count; color++) {
        const char *name = set->colors[color];
        digit_of[color] = is_digit(name[0]) && !name[1] ? name[0] - '0' : NO_DIGIT;
        if (digit_of[color] != NO_DIGIT) taken |= 1U << digit_of[color];
    }
    AUTO(buffer_free) Buffer key = {0};
    for (int color; (color = next_color(set, digit_of)) >= 0;) {
        digit_of[color] = __builtin_ctz(~taken);
        taken |= 1U << digit_of[color];
        buffer_separate(&key, ", ");
        buffer_printf(&key, "%s is %d", set->colors[color], digit_of[color]);
    }
    if (key.length > 0) context_note(context, "in the labels %s", buffer_text(&key));
    return true;
}

/* Of the rotations that make the cube canonical, the first with the fewest quarter turns. */
static const Rotation *turn_to_canonical(Cube cube) {
    const Rotation *all = cube_rotations(), *best = all;
    for (const Rotation *rotation = all; rotation < all + ROTATIONS; rotation++) {
        const int order = cube_compare(cube_turned(cube, rotation), cube_turned(cube, best));
        const bool shorter = rotation->quarter_turns < best->quarter_turns;
        if (order < 0 || (order == 0 && shorter)) best = rotation;
    }
    return best;
}

static void list_free(CubeList *list) { free(list->cubes); }

static bool run_coloring(ToolCall *call, Error *error) {
    CubeSet set;
    AUTO(list_free) CubeList list = {0};
    int digit_of[DIGITS] = {0};
    if (!set_read_list(call, &set, &list, error)) return false;
    if (!choose_digits(call->context, &set, digit_of, error)) return false;
    for (size_t i = 0; i < list.count && !call->rows->full; i++) {
        const Cube cube = cube_repainted(list.cubes[i].cube, digit_of);
        const Rotation *rotation = turn_to_canonical(cube);
        const CubeLabel label = cube_label(cube_turned(cube, rotation));
        if (!SINK_ROW(call->rows, error, cell_text(list.cubes[i].typed), cell_text(label.text),
                      cell_text(rotation->turns)))
            return false;
    }
    return true;
}

static const Column coloring_columns[] = {
    {"cube", CELL_TEXT, "The cube as typed"},
    {"label", CELL_TEXT, "Its label: the least of its rotations"},
    {"turns", CELL_TEXT, "The fewest quarter turns that make it lie so, from left to right"},
};

const Tool coloring_tool = {
    .usage = {.name = "cube coloring",
              .words = "CUBE...",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Name each cube by itself, however it lies.",
              .details =
                  "Give one cube or more, typed, named or in files as for 'ludex cube solve'. "
                  "A colour that is a digit keeps it. Letters and words, over all the cubes "
                  "given, take the lowest free digits in alphabetical order: with B, G, R and Y, "
                  "B is 0 and Y is 3. There may be ten colours.\n"
                  "X brings a cube's left face to the front, Y its top to the right, Z its front "
                  "to the top; x, y and z turn back.",
              .example = EXAMPLE("cube coloring", WORD("112301"), WORD("233011")),
              .options = OPTIONS(&faces_option)},
    TOOL_COLUMNS(coloring_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_coloring,
};
