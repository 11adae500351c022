/* Each technique is written as its definition reads, and is applied everywhere at once. After any
 * change the grader starts again from the lowest rung; the grade is the highest that changed
 * anything. The only state is each cell's candidates, a bit for each digit. */
#include "ludex/sudoku/verify.h"

typedef struct {
    unsigned candidates[CELLS]; /* a filled cell has none */
    int open;
    bool changed;
} Paper;

enum { ROW, COLUMN, BOX, KINDS };

static int cell_of(int kind, int unit, int place) {
    if (kind == ROW) return NINE * unit + place;
    if (kind == COLUMN) return NINE * place + unit;
    return NINE * (unit / 3 * 3 + place / 3) + unit % 3 * 3 + place % 3;
}

static int unit_of(int kind, int cell) {
    if (kind == ROW) return cell / NINE;
    if (kind == COLUMN) return cell % NINE;
    return cell / BAND_CELLS * 3 + cell % NINE / 3;
}

static int place_of(int kind, int cell) {
    if (kind == ROW) return cell % NINE;
    if (kind == COLUMN) return cell / NINE;
    return cell / NINE % 3 * 3 + cell % 3;
}

static bool sees(int a, int b) {
    for (int kind = 0; kind < KINDS; kind++)
        if (unit_of(kind, a) == unit_of(kind, b)) return a != b;
    return false;
}

static int count_of(unsigned set) { return __builtin_popcount(set); }
static bool has_one(unsigned set) { return set && !(set & (set - 1)); }

static void strike(Paper *paper, int cell, unsigned digits) {
    paper->changed |= (paper->candidates[cell] & digits) != 0;
    paper->candidates[cell] &= ~digits;
}

static void fill(Paper *paper, int cell, unsigned digit) {
    strike(paper, cell, ALL_NINE);
    paper->open--;
    for (int kind = 0; kind < KINDS; kind++)
        for (int place = 0; place < NINE; place++)
            strike(paper, cell_of(kind, unit_of(kind, cell), place), digit);
}

/* For each digit, a bit for each place in the unit that may hold it. */
static void find_places(const Paper *paper, int kind, int unit, unsigned places[NINE]) {
    memset(places, 0, NINE * sizeof *places);
    for (int place = 0; place < NINE; place++)
        for (unsigned left = paper->candidates[cell_of(kind, unit, place)]; left; left &= left - 1)
            places[__builtin_ctz(left)] |= 1U << place;
}

/* If n of nine sets hold only n things between them, the other sets lose those things. */
static void find_losses(const unsigned sets[NINE], int n, unsigned losses[NINE]) {
    unsigned small = 0;
    for (int i = 0; i < NINE; i++) {
        losses[i] = 0;
        if (sets[i] && count_of(sets[i]) <= n) small |= 1U << i;
    }
    for (unsigned chosen = small; chosen; chosen = (chosen - 1) & small) {
        if (count_of(chosen) != n) continue;
        unsigned things = 0;
        for (int i = 0; i < NINE; i++)
            if (chosen >> i & 1) things |= sets[i];
        if (count_of(things) != n) continue;
        for (int i = 0; i < NINE; i++)
            if (!(chosen >> i & 1)) losses[i] |= things;
    }
}

static void naked_singles(Paper *paper, int n) {
    for (int cell = 0; cell < CELLS; cell++)
        if (count_of(paper->candidates[cell]) == n) fill(paper, cell, paper->candidates[cell]);
}

/* n cells of a unit have only n digits. */
static void naked_subsets(Paper *paper, int n) {
    for (int i = 0; i < UNITS; i++) {
        unsigned digits[NINE], losses[NINE];
        for (int place = 0; place < NINE; place++)
            digits[place] = paper->candidates[cell_of(i / NINE, i % NINE, place)];
        find_losses(digits, n, losses);
        for (int place = 0; place < NINE; place++)
            strike(paper, cell_of(i / NINE, i % NINE, place), losses[place]);
    }
}

/* n digits have only n places in a unit. With n = 1 this leaves a naked single. */
static void hidden_subsets(Paper *paper, int n) {
    for (int i = 0; i < UNITS; i++) {
        unsigned places[NINE], losses[NINE];
        find_places(paper, i / NINE, i % NINE, places);
        find_losses(places, n, losses);
        for (int digit = 0; digit < NINE; digit++)
            for (unsigned left = losses[digit]; left; left &= left - 1)
                strike(paper, cell_of(i / NINE, i % NINE, __builtin_ctz(left)), 1U << digit);
    }
}

/* In n rows a digit has only n columns, or the other way round. */
static void fish(Paper *paper, int n) {
    for (int kind = ROW; kind <= COLUMN; kind++) {
        unsigned by_line[NINE][NINE];
        for (int line = 0; line < NINE; line++) find_places(paper, kind, line, by_line[line]);
        for (int digit = 0; digit < NINE; digit++) {
            unsigned places[NINE], losses[NINE];
            for (int line = 0; line < NINE; line++) places[line] = by_line[line][digit];
            find_losses(places, n, losses);
            for (int line = 0; line < NINE; line++)
                for (unsigned left = losses[line]; left; left &= left - 1)
                    strike(paper, cell_of(kind, line, __builtin_ctz(left)), 1U << digit);
        }
    }
}

/* Digits that one unit has only where the other crosses it leave the rest of the other. */
static void lock(Paper *paper, int kind, int unit, int other_kind, int other) {
    unsigned inside = 0, outside = 0;
    for (int place = 0; place < NINE; place++) {
        const int cell = cell_of(kind, unit, place);
        if (unit_of(other_kind, cell) == other) inside |= paper->candidates[cell];
        else outside |= paper->candidates[cell];
    }
    for (int place = 0; place < NINE; place++) {
        const int cell = cell_of(other_kind, other, place);
        if (unit_of(kind, cell) != unit) strike(paper, cell, inside & ~outside);
    }
}

static void locked_candidates(Paper *paper, int n) {
    (void)n;
    for (int kind = ROW; kind <= COLUMN; kind++)
        for (int line = 0; line < NINE; line++)
            for (int place = 0; place < NINE; place += 3) {
                const int box = unit_of(BOX, cell_of(kind, line, place));
                lock(paper, BOX, box, kind, line);
                lock(paper, kind, line, BOX, box);
            }
}

/* With pincers xz and yz and a pivot xy or xyz, one of those that have z must be z. */
static void try_wing(Paper *paper, int pivot, int a, int b) {
    const unsigned z = paper->candidates[a] & paper->candidates[b];
    const unsigned xy = paper->candidates[a] ^ paper->candidates[b];
    if (count_of(z) != 1 || count_of(xy) != 2) return;
    if ((paper->candidates[pivot] & ~z) != xy) return;
    const bool pivot_has_z = paper->candidates[pivot] & z;
    for (int cell = 0; cell < CELLS; cell++)
        if (sees(cell, a) && sees(cell, b) && (!pivot_has_z || sees(cell, pivot)))
            strike(paper, cell, z);
}

/* The pivot has n candidates. */
static void wings(Paper *paper, int n) {
    for (int pivot = 0; pivot < CELLS; pivot++) {
        if (count_of(paper->candidates[pivot]) != n) continue;
        int pincers[CELLS], count = 0;
        for (int cell = 0; cell < CELLS; cell++)
            if (count_of(paper->candidates[cell]) == 2 && sees(cell, pivot))
                pincers[count++] = cell;
        for (int a = 0; a < count; a++)
            for (int b = 0; b < a; b++) try_wing(paper, pivot, pincers[a], pincers[b]);
    }
}

/* The candidates that a supposition has made true, and false. */
typedef struct {
    const Paper *paper;
    unsigned places[KINDS][NINE][NINE];
    unsigned made[2][CELLS];
} Supposition;

/* A true candidate makes false all its rivals: in its cell, and for its digit in each unit. A false
 * one makes a rival true only where it has just one. */
static void suppose(Supposition *so_far, int cell, int digit, bool truth) {
    if (so_far->made[truth][cell] >> digit & 1) return;
    so_far->made[truth][cell] |= 1U << digit;
    unsigned rivals = so_far->paper->candidates[cell] & ~(1U << digit);
    if (truth || has_one(rivals))
        for (; rivals; rivals &= rivals - 1) suppose(so_far, cell, __builtin_ctz(rivals), !truth);
    for (int kind = 0; kind < KINDS; kind++) {
        const int unit = unit_of(kind, cell);
        rivals = so_far->places[kind][unit][digit] & ~(1U << place_of(kind, cell));
        if (!truth && !has_one(rivals)) continue;
        for (; rivals; rivals &= rivals - 1)
            suppose(so_far, cell_of(kind, unit, __builtin_ctz(rivals)), digit, !truth);
    }
}

/* A chain rubs a candidate out just if supposing it true makes it false. */
static void chains(Paper *paper, int n) {
    (void)n;
    const Paper before = *paper;
    Supposition so_far = {.paper = &before};
    for (int i = 0; i < UNITS; i++)
        find_places(paper, i / NINE, i % NINE, so_far.places[i / NINE][i % NINE]);
    for (int cell = 0; cell < CELLS; cell++)
        for (unsigned left = before.candidates[cell]; left; left &= left - 1) {
            memset(so_far.made, 0, sizeof so_far.made);
            suppose(&so_far, cell, __builtin_ctz(left), true);
            strike(paper, cell, so_far.made[false][cell] & left & -left);
        }
}

static const struct {
    const char *name, *level;
    void (*apply)(Paper *paper, int n);
    int n;
} rungs[] = {
    {"naked_single", "easy", naked_singles, 1},
    {"hidden_single", "easy", hidden_subsets, 1},
    {"locked_candidates", "medium", locked_candidates, 0},
    {"naked_pair", "medium", naked_subsets, 2},
    {"hidden_pair", "medium", hidden_subsets, 2},
    {"naked_triple", "medium", naked_subsets, 3},
    {"hidden_triple", "medium", hidden_subsets, 3},
    {"x_wing", "hard", fish, 2},
    {"naked_quad", "hard", naked_subsets, 4},
    {"hidden_quad", "hard", hidden_subsets, 4},
    {"swordfish", "hard", fish, 3},
    {"xy_wing", "hard", wings, 2},
    {"jellyfish", "hard", fish, 4},
    {"xyz_wing", "hard", wings, 3},
    {"search", "expert", chains, 0},
};

PlainGrade grade_plainly(const Grid *puzzle) {
    Paper paper = {.open = CELLS};
    for (int cell = 0; cell < CELLS; cell++) paper.candidates[cell] = ALL_NINE;
    for (int cell = 0; cell < CELLS; cell++)
        if (puzzle->digit[cell]) fill(&paper, cell, 1U << (puzzle->digit[cell] - 1));
    size_t highest = 0;
    for (size_t rung = 0; paper.open > 0; rung = paper.changed ? 0 : rung + 1) {
        if (rung == COUNT_OF(rungs)) return (PlainGrade){(int)rung, "search", "extreme"};
        if (rung > highest) highest = rung;
        paper.changed = false;
        rungs[rung].apply(&paper, rungs[rung].n);
    }
    return (PlainGrade){(int)highest + 1, rungs[highest].name, rungs[highest].level};
}
