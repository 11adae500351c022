/* Finds forcing nets, which hint.h describes. */
#include "ludex/sudoku/hint.h"

enum { SUPPORT_WORDS = MOST_INFERENCES / 64, MOST_OPEN = 1024, NONE = -1 };

/* The inferences that one rests on, by their numbers. */
typedef struct {
    uint64_t words[SUPPORT_WORDS];
} Support;

/* An inference that could be drawn now. */
typedef struct {
    Inference inference;
    Support support;
    int next; /* of those with as large a support */
} Opening;

typedef struct {
    const Pencil *before;
    Pencil pencil;
    unsigned placed[UNITS]; /* the digits written in since the supposition */
    uint8_t removed_by[CELLS][NINE];
    Inference drawn[MOST_INFERENCES];
    Support supports[MOST_INFERENCES]; /* each with itself in it */
    int drawn_count;
    Opening openings[MOST_OPEN];
    int open_count;
    int16_t first_of_size[MOST_INFERENCES]; /* by the size of the net that would end with it */
    int limit;                              /* only a smaller net than this is wanted */
} Trial;

static void rest_on(const Trial *trial, int cell, int digit, Support *support) {
    const Support *more = &trial->supports[trial->removed_by[cell][digit]];
    for (int i = 0; i < SUPPORT_WORDS; i++) support->words[i] |= more->words[i];
}

/* It rests on whatever removed `gone`: digits of its cell if it has no unit, else places there. */
static void open_inference(Trial *trial, Inference inference, unsigned gone) {
    if (trial->open_count == MOST_OPEN) return;
    Opening *opening = &trial->openings[trial->open_count];
    *opening = (Opening){.inference = inference};
    for (; gone; gone &= gone - 1) {
        const int member = __builtin_ctz(gone);
        if (inference.unit == NONE) rest_on(trial, inference.cell, member, &opening->support);
        else
            rest_on(trial, trial->pencil.map->cell[inference.unit][member], inference.digit,
                    &opening->support);
    }
    int size = 1;
    for (int i = 0; 64 * i < trial->drawn_count; i++)
        size += __builtin_popcountll(opening->support.words[i]);
    if (size >= trial->limit) return;
    opening->next = trial->first_of_size[size];
    trial->first_of_size[size] = (int16_t)trial->open_count++;
}

static void look_at_cell(Trial *trial, int cell) {
    const unsigned left = trial->pencil.candidates[cell],
                   gone = trial->before->candidates[cell] & ~left;
    if (trial->pencil.grid.digit[cell] || size_of(left) > 1) return;
    open_inference(trial,
                   (Inference){left ? INFER_LAST_DIGIT : INFER_NO_DIGIT, cell,
                               left ? __builtin_ctz(left) : 0, .unit = NONE},
                   gone);
}

static inline void look_at_unit(Trial *trial, int unit, int digit) {
    const Pencil *pencil = &trial->pencil;
    const unsigned left = pencil->places[unit][digit],
                   gone = trial->before->places[unit][digit] & ~left;
    if (trial->placed[unit] >> digit & 1 || size_of(left) > 3) return;
    Inference inference = {INFER_NO_PLACE, .digit = digit, .unit = unit};
    if (left) {
        inference.kind = is_single(left) ? INFER_LAST_PLACE : INFER_LOCKED;
        inference.cell = pencil->map->cell[unit][__builtin_ctz(left)];
    }
    if (inference.kind == INFER_LOCKED) {
        const int kind = crossing_kind(unit, left);
        if (kind == NOT_CROSSED) return;
        inference.other_unit = pencil->map->address[inference.cell].unit[kind];
        if (size_of(pencil->places[inference.other_unit][digit]) == size_of(left)) return;
    }
    open_inference(trial, inference, gone);
}

static inline void rub_out(Trial *trial, int cell, int digit) {
    pencil_flip(&trial->pencil, cell, digit);
    trial->removed_by[cell][digit] = (uint8_t)(trial->drawn_count - 1);
    look_at_cell(trial, cell);
    for (int i = 0; i < UNIT_KINDS; i++)
        look_at_unit(trial, trial->pencil.map->address[cell].unit[i], digit);
}

static void write_in(Trial *trial, int cell, int digit) {
    Pencil *pencil = &trial->pencil;
    const uint8_t *units = pencil->map->address[cell].unit;
    pencil->grid.digit[cell] = (uint8_t)(digit + 1);
    for (int i = 0; i < UNIT_KINDS; i++) trial->placed[units[i]] |= 1U << digit;
    while (pencil->candidates[cell]) rub_out(trial, cell, __builtin_ctz(pencil->candidates[cell]));
    for (int i = 0; i < UNIT_KINDS; i++)
        for (const uint16_t *left = &pencil->places[units[i]][digit]; *left;)
            rub_out(trial, pencil->map->cell[units[i]][__builtin_ctz(*left)], digit);
}

static void lock(Trial *trial, const Inference *locked) {
    const UnitMap *map = trial->pencil.map;
    for (unsigned left = trial->pencil.places[locked->other_unit][locked->digit]; left;
         left &= left - 1) {
        const int cell = map->cell[locked->other_unit][__builtin_ctz(left)];
        if (map->address[cell].unit[locked->unit / NINE] != locked->unit)
            rub_out(trial, cell, locked->digit);
    }
}

/* Whether what was drawn since it opened has made it needless. */
static bool is_overtaken(const Trial *trial, const Inference *inference) {
    if (inference->kind == INFER_LOCKED)
        return size_of(trial->pencil.places[inference->unit][inference->digit]) < 2;
    return inference->kind < INFER_LOCKED &&
           !(trial->pencil.candidates[inference->cell] >> inference->digit & 1);
}

static void keep_net(const Trial *trial, ForcingNet *net) {
    const Support *support = &trial->supports[trial->drawn_count - 1];
    net->length = 0;
    for (int i = 0; i < trial->drawn_count; i++)
        if (support->words[i / 64] >> i % 64 & 1) net->inferences[net->length++] = trial->drawn[i];
}

/* Returns whether it is a contradiction. */
static bool draw(Trial *trial, const Opening *opening) {
    const Inference *inference = &opening->inference;
    const int number = trial->drawn_count++;
    trial->drawn[number] = *inference;
    trial->supports[number] = opening->support;
    trial->supports[number].words[number / 64] |= UINT64_C(1) << number % 64;
    if (inference->kind == INFER_LOCKED) lock(trial, inference);
    else if (inference->kind < INFER_LOCKED) write_in(trial, inference->cell, inference->digit);
    return inference->kind >= INFER_NO_DIGIT;
}

/* It always draws an inference that rests on the fewest others, as Dijkstra's method would. */
static void try_candidate(Trial *trial, int cell, int digit, ForcingNet *best) {
    trial->pencil = *trial->before;
    memset(trial->placed, 0, sizeof trial->placed);
    memset(trial->first_of_size, NONE, sizeof trial->first_of_size);
    trial->drawn_count = trial->open_count = 0;
    open_inference(trial, (Inference){INFER_SUPPOSED, cell, digit, .unit = NONE}, 0);
    for (int size = 1; size < trial->limit && size <= trial->drawn_count + 1; size++)
        for (int at = trial->first_of_size[size]; at != NONE; at = trial->openings[at].next) {
            const Opening *opening = &trial->openings[at];
            if (trial->drawn_count == MOST_INFERENCES) return;
            /* Whatever followed from it would be too large. */
            const bool leads_nowhere =
                size + 1 == trial->limit && opening->inference.kind < INFER_NO_DIGIT;
            if (leads_nowhere || is_overtaken(trial, &opening->inference) || !draw(trial, opening))
                continue;
            keep_net(trial, best);
            trial->limit = best->length;
            return;
        }
}

bool forcing_net_find(const Pencil *pencil, const Grid *solution, ForcingNet *net, Step *step) {
    Trial trial;
    trial.before = pencil;
    trial.limit = MOST_INFERENCES;
    for (int cell = 0; cell < CELLS; cell++)
        for (unsigned left = pencil->candidates[cell]; left; left &= left - 1)
            if (__builtin_ctz(left) + 1 != solution->digit[cell])
                try_candidate(&trial, cell, __builtin_ctz(left), net);
    if (trial.limit == MOST_INFERENCES) return false;
    step->removals = 0;
    step_remove(pencil, net->inferences[0].cell, 1U << net->inferences[0].digit, step);
    return true;
}
