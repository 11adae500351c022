#include "ludex/sudoku/reason.h"

#include "ludex/sudoku/ladder.h"

#define CELL "r%dc%d"
#define AT(cell) (cell) / NINE + 1, (cell) % NINE + 1
#define UNIT "%s %d"
#define NAMED(unit) unit_kinds[(unit) / NINE], (unit) % NINE + 1

static const char *const unit_kinds[] = {"box", "row", "column"};

/* "1, 4 and 7"; with `cells`, the cells at those places of a unit. */
static void add_set(unsigned set, const uint8_t *cells, const char *last_joint, Buffer *out) {
    for (; set; set &= set - 1) {
        const unsigned rest = set & (set - 1);
        if (cells) buffer_printf(out, CELL, AT(cells[__builtin_ctz(set)]));
        else buffer_add_integer(out, __builtin_ctz(set) + 1);
        if (rest) buffer_add_text(out, rest & (rest - 1) ? ", " : last_joint);
    }
}

void step_action(const Step *step, Buffer *out) {
    if (step->removals == 0) buffer_printf(out, CELL "=%d", AT(step->cell), step->digit + 1);
    for (int i = 0; i < step->removals; i++)
        for (unsigned digits = step->removed[i].digits; digits; digits &= digits - 1) {
            buffer_separate(out, " ");
            buffer_printf(out, CELL "-%d", AT(step->removed[i].cell), __builtin_ctz(digits) + 1);
        }
}

static void explain_single(const Pencil *pencil, const Step *step, Buffer *out) {
    if (step->rung == NAKED_SINGLE)
        buffer_printf(out, "%d is the only candidate left in " CELL ".", step->digit + 1,
                      AT(step->cell));
    if (step->rung == HIDDEN_SINGLE)
        buffer_printf(out, "In " UNIT ", %d can go only in " CELL ".", NAMED(step->unit),
                      step->digit + 1, AT(step->cell));
    if (step->rung != SEARCH) return;
    buffer_printf(out, "No technique of the ladder applies here, so this is a guess: " CELL " is ",
                  AT(step->cell));
    add_set(pencil->candidates[step->cell], NULL, " or ", out);
    buffer_printf(out, ", and only %d leads to the solution.", step->digit + 1);
}

static void explain_subset(const Pencil *pencil, const Step *step, bool naked, Buffer *out) {
    const uint8_t *cells = pencil->map->cell[step->unit];
    buffer_printf(out, "In " UNIT ", ", NAMED(step->unit));
    add_set(step->members, naked ? cells : NULL, " and ", out);
    buffer_add_text(out, naked ? " can hold only " : " can go only in ");
    add_set(step->span, naked ? NULL : cells, " and ", out);
    buffer_add_text(out, naked ? ", so no other cell there can hold those."
                               : ", so those cells can hold nothing else.");
}

static void explain_wing(const Pencil *pencil, const Step *step, Buffer *out) {
    static const char *const joints[] = {"", " sees ", " and "};
    for (int i = 0; i < 3; i++) {
        buffer_printf(out, "%s" CELL " (", joints[i], AT(step->wing[i]));
        add_set(pencil->candidates[step->wing[i]], NULL, " or ", out);
        buffer_add_char(out, ')');
    }
    const bool three = step->rung == XYZ_WING;
    buffer_printf(out, ". Whatever it holds, one of %s is %d, so no cell that sees %s can be %d.",
                  three ? "the three" : "those two", step->digit + 1, three ? "all three" : "both",
                  step->digit + 1);
}

void step_reason(const Pencil *pencil, const Step *step, Buffer *out) {
    switch (techniques[step->rung].pattern) {
    case PATTERN_SINGLE: explain_single(pencil, step, out); break;
    case PATTERN_LOCKED:
        buffer_printf(
            out, "In " UNIT ", %d can go only in " UNIT ", so it can go nowhere else in " UNIT ".",
            NAMED(step->unit), step->digit + 1, NAMED(step->other_unit), NAMED(step->other_unit));
        break;
    case PATTERN_NAKED: explain_subset(pencil, step, true, out); break;
    case PATTERN_HIDDEN: explain_subset(pencil, step, false, out); break;
    case PATTERN_FISH:
        buffer_printf(out, "In %ss ", unit_kinds[step->unit / NINE]);
        add_set(step->members, NULL, " and ", out);
        buffer_printf(out, ", %d can go only in %ss ", step->digit + 1,
                      unit_kinds[step->other_unit / NINE]);
        add_set(step->span, NULL, " and ", out);
        buffer_printf(out, ", so it can go nowhere else in those %ss.",
                      unit_kinds[step->other_unit / NINE]);
        break;
    case PATTERN_WING: explain_wing(pencil, step, out); break;
    }
}
