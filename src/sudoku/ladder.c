/* Every set is nine bits: a cell's candidates, or a digit's places in a unit. A Pencil keeps both,
 * so most techniques are one question put to different sets. One set of one member is a single. Two
 * cells with only {3, 7} are a naked pair; two digits with the same two places are a hidden pair;
 * two rows with a digit in the same two columns are an X-wing. */
#include "ludex/sudoku/ladder.h"

#define SIZES_2(n) (n), (n) + 1, (n) + 1, (n) + 2
#define SIZES_4(n) SIZES_2(n), SIZES_2((n) + 1), SIZES_2((n) + 1), SIZES_2((n) + 2)
#define SIZES_6(n) SIZES_4(n), SIZES_4((n) + 1), SIZES_4((n) + 1), SIZES_4((n) + 2)
#define SIZES_8(n) SIZES_6(n), SIZES_6((n) + 1), SIZES_6((n) + 1), SIZES_6((n) + 2)

const uint8_t set_sizes[ALL_NINE + 1] = {SIZES_8(0), SIZES_8(1)};

void pencil_in(Pencil *pencil, const Grid *puzzle) {
    const UnitMap *map = unit_map();
    *pencil = (Pencil){.map = map, .grid = *puzzle, .open = CELLS - grid_clues(puzzle)};
    unsigned used[UNITS] = {0};
    for (int cell = 0; cell < CELLS; cell++)
        for (int i = 0; i < UNIT_KINDS; i++)
            used[map->address[cell].unit[i]] |= 1U << puzzle->digit[cell] >> 1;
    for (int cell = 0; cell < CELLS; cell++) {
        const CellPlace *at = &map->address[cell];
        const unsigned barred = used[at->unit[0]] | used[at->unit[1]] | used[at->unit[2]];
        for (unsigned left = puzzle->digit[cell] ? 0 : ALL_NINE & ~barred; left; left &= left - 1)
            pencil_flip(pencil, cell, __builtin_ctz(left));
    }
}

const Technique techniques[SEARCH + 1] = {
    [NAKED_SINGLE] = {"naked_single", PATTERN_SINGLE, 1},
    [HIDDEN_SINGLE] = {"hidden_single", PATTERN_SINGLE, 1},
    [LOCKED_CANDIDATES] = {"locked_candidates", PATTERN_LOCKED, 1},
    [NAKED_PAIR] = {"naked_pair", PATTERN_NAKED, 2},
    [HIDDEN_PAIR] = {"hidden_pair", PATTERN_HIDDEN, 2},
    [NAKED_TRIPLE] = {"naked_triple", PATTERN_NAKED, 3},
    [HIDDEN_TRIPLE] = {"hidden_triple", PATTERN_HIDDEN, 3},
    [X_WING] = {"x_wing", PATTERN_FISH, 2},
    [NAKED_QUAD] = {"naked_quad", PATTERN_NAKED, 4},
    [HIDDEN_QUAD] = {"hidden_quad", PATTERN_HIDDEN, 4},
    [SWORDFISH] = {"swordfish", PATTERN_FISH, 3},
    [XY_WING] = {"xy_wing", PATTERN_WING, 2},
    [JELLYFISH] = {"jellyfish", PATTERN_FISH, 4},
    [XYZ_WING] = {"xyz_wing", PATTERN_WING, 3},
    [SEARCH] = {"search", PATTERN_SINGLE, 1},
};

void step_remove(const Pencil *pencil, int cell, unsigned digits, Step *step) {
    if (!(pencil->candidates[cell] & digits)) return;
    step->removed[step->removals].cell = cell;
    step->removed[step->removals++].digits = pencil->candidates[cell] & digits;
}

/* The first set with one member, or `count`. Four sets are passed over at a time. */
static int first_single(const void *sets, int count) {
    const uint64_t ones = UINT64_C(0x0001000100010001), tops = ones << 15;
    int at = 0;
    for (uint64_t four = 0; at + 4 <= count; at += 4) {
        memcpy(&four, (const char *)sets + (size_t)at * sizeof(uint16_t), sizeof four);
        const uint64_t less = (four | tops) - ones;
        /* A lane's top bit outlasts taking 1 unless the lane was 0. A single is not 0, but is
         * without its lowest bit. */
        const uint64_t not_empty = less & tops, several = ((four & less) | tops) - ones;
        if (not_empty & ~several) break;
    }
    for (uint16_t set = 0; at < count; at++) {
        memcpy(&set, (const char *)sets + (size_t)at * sizeof set, sizeof set);
        if (is_single(set)) break;
    }
    return at;
}

static bool find_single(const Pencil *pencil, Step *step) {
    if (step->rung == NAKED_SINGLE) {
        step->cell = first_single(pencil->candidates, CELLS);
        if (step->cell == CELLS) return false;
        step->digit = __builtin_ctz(pencil->candidates[step->cell]);
        return true;
    }
    const int at = first_single(pencil->places, UNITS * NINE), unit = at / NINE;
    if (unit == UNITS) return false;
    step->unit = unit;
    step->digit = at % NINE;
    step->cell = pencil->map->cell[unit][__builtin_ctz(pencil->places[unit][step->digit])];
    return true;
}

/* For each unit, the digits that it has only where one other unit crosses it, and that the other
 * has elsewhere too. */
static void find_locking_digits(const Pencil *pencil, unsigned digits[UNITS]) {
    const UnitMap *map = pencil->map;
    for (int band = FIRST_ROW; band < UNITS; band += 3) {
        unsigned crossing[3][3] = {{0}};
        for (int line = 0; line < 3; line++)
            for (int third = 0; third < 3; third++)
                for (int i = 0; i < 3; i++)
                    crossing[line][third] |=
                        pencil->candidates[map->cell[band + line][3 * third + i]];
        for (int line = 0; line < 3; line++)
            for (int third = 0; third < 3; third++) {
                const unsigned in_line = crossing[line][(third + 1) % 3] |
                                         crossing[line][(third + 2) % 3],
                               in_box = crossing[(line + 1) % 3][third] |
                                        crossing[(line + 2) % 3][third];
                digits[map->address[map->cell[band][3 * third]].unit[UNIT_BOX]] |=
                    crossing[line][third] & in_line & ~in_box;
                digits[band + line] |= crossing[line][third] & in_box & ~in_line;
            }
    }
}

/* A digit's places in one unit all lie where another crosses it. */
static bool find_locked(const Pencil *pencil, Step *step) {
    const UnitMap *map = pencil->map;
    unsigned digits[UNITS] = {0};
    find_locking_digits(pencil, digits);
    int unit = 0;
    while (unit < UNITS && !digits[unit]) unit++;
    if (unit == UNITS) return false;
    step->unit = unit;
    step->digit = __builtin_ctz(digits[unit]);
    const unsigned places = pencil->places[unit][step->digit];
    const int first = map->cell[unit][__builtin_ctz(places)];
    step->other_unit = map->address[first].unit[crossing_kind(unit, places)];
    const uint8_t *cells = map->cell[step->other_unit];
    for (int place = 0; place < NINE; place++)
        if (map->address[cells[place]].unit[unit / NINE] != unit)
            step_remove(pencil, cells[place], 1U << step->digit, step);
    return true;
}

/* Naked and hidden subsets and fish are all this: n of nine sets that hold only n things between
 * them, so that the other sets cannot have those. */
static bool find_subset(const uint16_t sets[NINE], unsigned usable, int wanted, int size,
                        unsigned members, unsigned span, Step *step) {
    for (; size_of(usable) >= wanted && wanted > 0; usable &= usable - 1) {
        const unsigned more = span | sets[__builtin_ctz(usable)];
        if (size_of(more) <= size && find_subset(sets, usable & (usable - 1), wanted - 1, size,
                                                 members | (usable & -usable), more, step))
            return true;
    }
    for (int other = 0; wanted == 0 && other < NINE; other++) {
        if (members >> other & 1 || !(sets[other] & span)) continue;
        step->members = members;
        step->span = span;
        return true;
    }
    return false;
}

static bool find_in_nine(const uint16_t sets[NINE], int size, Step *step) {
    unsigned usable = 0;
    int open = 0;
    for (int i = 0; i < NINE; i++) {
        open += sets[i] != 0;
        const bool fits = (unsigned)size_of(sets[i]) - 1 < (unsigned)size; /* 1 to `size` members */
        usable |= (unsigned)fits << i;
    }
    /* With fewer open, the rest make a smaller pattern of the other kind, which has been tried. */
    return (open >= 2 * size) & (size_of(usable) >= size) &&
           find_subset(sets, usable, size, size, 0, 0, step);
}

static bool find_in_unit(const Pencil *pencil, Technique technique, Step *step) {
    const bool naked = technique.pattern == PATTERN_NAKED;
    for (step->unit = 0; step->unit < UNITS; step->unit++) {
        const uint8_t *cells = pencil->map->cell[step->unit];
        uint16_t sets[NINE];
        for (int i = 0; i < NINE; i++)
            sets[i] = naked ? pencil->candidates[cells[i]] : pencil->places[step->unit][i];
        if (!find_in_nine(sets, technique.size, step)) continue;
        /* Naked: the other cells lose those digits. Hidden: those cells lose the other digits. */
        const unsigned places = naked ? ~step->members : step->span;
        const unsigned digits = naked ? step->span : ~step->members;
        for (int i = 0; i < NINE; i++)
            if (places >> i & 1) step_remove(pencil, cells[i], digits, step);
        return true;
    }
    return false;
}

static bool find_fish(const Pencil *pencil, int size, Step *step) {
    for (step->digit = 0; step->digit < NINE; step->digit++)
        for (step->unit = FIRST_ROW; step->unit < UNITS; step->unit += NINE) {
            uint16_t sets[NINE];
            for (int line = 0; line < NINE; line++)
                sets[line] = pencil->places[step->unit + line][step->digit];
            if (!find_in_nine(sets, size, step)) continue;
            step->other_unit = FIRST_ROW + FIRST_COLUMN - step->unit;
            for (int i = 0; i < CELLS; i++)
                if (!(step->members >> i / NINE & 1) && step->span >> i % NINE & 1)
                    step_remove(pencil, pencil->map->cell[step->unit + i / NINE][i % NINE],
                                1U << step->digit, step);
            return true;
        }
    return false;
}

/* The pincers a and b share one digit, and between them have all of the pivot's. If the pivot has
 * that digit too, a cell must see all three to lose it. */
static bool try_wing(const Pencil *pencil, int pivot, int a, int b, Step *step) {
    const unsigned middle = pencil->candidates[pivot],
                   common = pencil->candidates[a] & pencil->candidates[b];
    const unsigned both = pencil->candidates[a] | pencil->candidates[b];
    if (!is_single(common) || (both != middle && (both ^ common) != middle)) return false;
    for (int cell = 0; cell < CELLS; cell++)
        if (pencil->candidates[cell] & common && cells_see_each_other(cell, a) &&
            cells_see_each_other(cell, b) &&
            (!(middle & common) || cells_see_each_other(cell, pivot)))
            step_remove(pencil, cell, common, step);
    step->digit = __builtin_ctz(common);
    memcpy(step->wing, (const int[]){pivot, a, b}, sizeof step->wing);
    return step->removals > 0;
}

/* The pivot has `size` candidates, and sees two pincers with two each. */
static bool find_wing(const Pencil *pencil, int size, Step *step) {
    int pairs[CELLS], pair_count = 0;
    for (int cell = 0; cell < CELLS; cell++) { /* these lists grow without a branch to mispredict */
        pairs[pair_count] = cell;
        pair_count += size_of(pencil->candidates[cell]) == 2;
    }
    for (int pivot = 0; pivot < CELLS; pivot++) {
        if (size_of(pencil->candidates[pivot]) != size) continue;
        const uint8_t *units = pencil->map->address[pivot].unit;
        int pincers[CELLS], count = 0;
        for (int i = 0; i < pair_count; i++) {
            const uint8_t *others = pencil->map->address[pairs[i]].unit;
            const int shared =
                (units[0] == others[0]) + (units[1] == others[1]) + (units[2] == others[2]);
            pincers[count] = pairs[i];
            count +=
                (size_of(pencil->candidates[pairs[i]] & pencil->candidates[pivot]) == size - 1) &
                (shared > 0);
        }
        for (int a = 0; a < count; a++)
            for (int b = a + 1; b < count; b++)
                if (try_wing(pencil, pivot, pincers[a], pincers[b], step)) return true;
    }
    return false;
}

static bool find_rung(const Pencil *pencil, Step *step) {
    const Technique technique = techniques[step->rung];
    switch (technique.pattern) {
    case PATTERN_SINGLE: return find_single(pencil, step);
    case PATTERN_LOCKED: return find_locked(pencil, step);
    case PATTERN_FISH: return find_fish(pencil, technique.size, step);
    case PATTERN_WING: return find_wing(pencil, technique.size, step);
    default: return find_in_unit(pencil, technique, step);
    }
}

void step_find(const Pencil *pencil, const Grid *solution, Step *step) {
    step->removals = 0;
    for (step->rung = NAKED_SINGLE; step->rung < SEARCH; step->rung++)
        if (find_rung(pencil, step)) return;
    int fewest = NINE + 1;
    for (int cell = 0; cell < CELLS; cell++) {
        if (pencil->grid.digit[cell] || size_of(pencil->candidates[cell]) >= fewest) continue;
        fewest = size_of(pencil->candidates[cell]);
        step->cell = cell;
    }
    step->digit = solution->digit[step->cell] - 1;
}

void step_take(Pencil *pencil, const Step *step) {
    if (step->removals == 0) pencil_write_in(pencil, step->cell, step->digit);
    for (int i = 0; i < step->removals; i++)
        pencil_rub_out(pencil, step->removed[i].cell, step->removed[i].digits);
}

void attempt_grade(Attempt *attempt) {
    attempt->grade = attempt->solutions == 1 ? NAKED_SINGLE : IMPROPER;
    if (attempt->grade == IMPROPER) return;
    Pencil pencil;
    Step step;
    for (pencil_in(&pencil, &attempt->puzzle); pencil.open > 0 && attempt->grade < SEARCH;
         step_take(&pencil, &step)) {
        step_find(&pencil, &attempt->solution, &step);
        if ((int)step.rung > attempt->grade) attempt->grade = (int)step.rung;
    }
}

const char *grade_name(const Attempt *attempt) {
    if (attempt->solutions == 1) return techniques[attempt->grade].name;
    return attempt->solutions == 0 ? "no_solution" : "multiple";
}
