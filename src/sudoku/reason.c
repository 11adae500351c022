/* Hints in words. */
#include "ludex/sudoku/hint.h"

#define UNIT_NAME "%s %d"
#define UNIT_AT(unit) unit_kinds[(unit) / NINE], (unit) % NINE + 1

static const char *const unit_kinds[] = {"box", "row", "column"};

/* "1, 4 and 7"; with `cells`, the cells at those places of a unit. */
static void add_set(unsigned set, const uint8_t *cells, const char *last_joint, Buffer *out) {
    for (; set; set &= set - 1) {
        const unsigned rest = set & (set - 1);
        if (cells) buffer_printf(out, CELL_NAME, CELL_AT(cells[__builtin_ctz(set)]));
        else buffer_add_integer(out, __builtin_ctz(set) + 1);
        if (rest) buffer_add_text(out, rest & (rest - 1) ? ", " : last_joint);
    }
}

void step_action(const Step *step, Buffer *out) {
    if (step->removals == 0)
        buffer_printf(out, CELL_NAME "=%d", CELL_AT(step->cell), step->digit + 1);
    for (int i = 0; i < step->removals; i++)
        for (unsigned digits = step->removed[i].digits; digits; digits &= digits - 1) {
            buffer_separate(out, " ");
            buffer_printf(out, CELL_NAME "-%d", CELL_AT(step->removed[i].cell),
                          __builtin_ctz(digits) + 1);
        }
}

static void explain_single(const Pencil *pencil, const Step *step, Buffer *out) {
    if (step->rung == NAKED_SINGLE)
        buffer_printf(out, "%d is the only candidate left in " CELL_NAME ".", step->digit + 1,
                      CELL_AT(step->cell));
    if (step->rung == HIDDEN_SINGLE)
        buffer_printf(out, "In " UNIT_NAME ", %d can go only in " CELL_NAME ".",
                      UNIT_AT(step->unit), step->digit + 1, CELL_AT(step->cell));
    if (step->rung != SEARCH) return;
    buffer_printf(out, "No pattern, chain or net helps here, so this is a guess: " CELL_NAME " is ",
                  CELL_AT(step->cell));
    add_set(pencil->candidates[step->cell], NULL, " or ", out);
    buffer_printf(out, ", and only %d leads to the solution.", step->digit + 1);
}

static void explain_subset(const Pencil *pencil, const Step *step, bool naked, Buffer *out) {
    const uint8_t *cells = pencil->map->cell[step->unit];
    buffer_printf(out, "In " UNIT_NAME ", ", UNIT_AT(step->unit));
    add_set(step->members, naked ? cells : NULL, " and ", out);
    buffer_add_text(out, naked ? " can hold only " : " can go only in ");
    add_set(step->span, naked ? NULL : cells, " and ", out);
    buffer_add_text(out, naked ? ", so no other cell there can hold those."
                               : ", so those cells can hold nothing else.");
}

static void explain_wing(const Pencil *pencil, const Step *step, Buffer *out) {
    static const char *const joints[] = {"", " sees ", " and "};
    for (int i = 0; i < 3; i++) {
        buffer_printf(out, "%s" CELL_NAME " (", joints[i], CELL_AT(step->wing[i]));
        add_set(pencil->candidates[step->wing[i]], NULL, " or ", out);
        buffer_add_char(out, ')');
    }
    const bool three = step->rung == XYZ_WING;
    buffer_printf(out, ". Whatever it holds, one of %s is %d, so no cell that sees %s can be %d.",
                  three ? "the three" : "those two", step->digit + 1, three ? "all three" : "both",
                  step->digit + 1);
}

#define NODE_IS CELL_NAME " is %d"
#define NODE_IS_NOT CELL_NAME " is not %d"
#define NODE_AT(node) CELL_AT((node) / NINE), (node) % NINE + 1

static void explain_chain(const Pencil *pencil, const Chain *chain, const Step *step, Buffer *out) {
    for (int i = 0; i < chain->length; i += 2) {
        const int off = chain->nodes[i], on = chain->nodes[i + 1],
                  unit = strong_link_unit(pencil, off, on);
        buffer_printf(out, i == 0 ? "If " NODE_IS_NOT ", " : "Then " NODE_IS_NOT ", so ",
                      NODE_AT(off));
        if (unit == IN_CELL)
            buffer_printf(out, "it is %d, its only other candidate. ", on % NINE + 1);
        else
            buffer_printf(out, NODE_IS ", the only other place in " UNIT_NAME ". ", NODE_AT(on),
                          UNIT_AT(unit));
    }
    const int first = chain->nodes[0], last = chain->nodes[chain->length - 1];
    if (first == last) buffer_printf(out, "So " NODE_IS " after all, and", NODE_AT(first));
    else
        buffer_printf(out, "So " NODE_IS " or " NODE_IS ", and either way", NODE_AT(first),
                      NODE_AT(last));
    for (int i = 0; i < step->removals; i++) {
        const char *joint = i + 1 < step->removals ? "," : " and";
        buffer_printf(out, "%s " CELL_NAME " is not ", i == 0 ? "" : joint,
                      CELL_AT(step->removed[i].cell));
        add_set(step->removed[i].digits, NULL, " or ", out);
    }
    buffer_add_char(out, '.');
}

static void explain_inference(const Inference *inference, Buffer *out) {
    const int digit = inference->digit + 1, cell = inference->cell, unit = inference->unit;
    switch (inference->kind) {
    case INFER_SUPPOSED: buffer_printf(out, "Suppose " NODE_IS ". ", CELL_AT(cell), digit); break;
    case INFER_LAST_DIGIT:
        buffer_printf(out, "Then " NODE_IS ", its last candidate. ", CELL_AT(cell), digit);
        break;
    case INFER_LAST_PLACE:
        buffer_printf(out, "Then " NODE_IS ", the last place in " UNIT_NAME ". ", CELL_AT(cell),
                      digit, UNIT_AT(unit));
        break;
    case INFER_LOCKED:
        buffer_printf(out,
                      "Then in " UNIT_NAME ", %d can go only in " UNIT_NAME
                      ", and so nowhere else there. ",
                      UNIT_AT(unit), digit, UNIT_AT(inference->other_unit));
        break;
    case INFER_NO_DIGIT:
        buffer_printf(out, "But then " CELL_NAME " has no candidate left. ", CELL_AT(cell));
        break;
    case INFER_NO_PLACE:
        buffer_printf(out, "But then %d has no place left in " UNIT_NAME ". ", digit,
                      UNIT_AT(unit));
        break;
    }
}

static void explain_net(const ForcingNet *net, Buffer *out) {
    const Inference *supposed = &net->inferences[0];
    for (int i = 0; i < net->length; i++) explain_inference(&net->inferences[i], out);
    buffer_printf(out, "So " NODE_IS_NOT ".", CELL_AT(supposed->cell), supposed->digit + 1);
}

static void explain_step(const Pencil *pencil, const Step *step, Buffer *out) {
    switch (techniques[step->rung].pattern) {
    case PATTERN_SINGLE: explain_single(pencil, step, out); break;
    case PATTERN_LOCKED:
        buffer_printf(out,
                      "In " UNIT_NAME ", %d can go only in " UNIT_NAME
                      ", so it can go nowhere else in " UNIT_NAME ".",
                      UNIT_AT(step->unit), step->digit + 1, UNIT_AT(step->other_unit),
                      UNIT_AT(step->other_unit));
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

void hint_reason(const Pencil *pencil, const Hint *hint, Buffer *out) {
    if (hint_is_chain(hint)) explain_chain(pencil, &hint->chain, &hint->step, out);
    else if (hint->method == METHOD_NET) explain_net(&hint->net, out);
    else explain_step(pencil, &hint->step, out);
}
