/* A symmetry splits the faces into cycles, and fixes a marking only if each cycle is marked alike.
 * A quarter turn of a d6 has three cycles, so it fixes k^3 of the colourings in k colours. */
#include "ludex/dice/burnside.h"

static int count_cycles(const Solid *solid, const Symmetry *symmetry, int starts[MAX_FACES]) {
    bool seen[MAX_FACES] = {false};
    int cycles = 0;
    for (int start = 0; start < solid->faces; start++) {
        if (!seen[start]) starts[cycles++] = start;
        for (int face = start; !seen[face]; face = symmetry->from[face]) seen[face] = true;
    }
    return cycles;
}

/* One face of a cycle decides the rest, and its mark must come round to itself. */
static int marks_that_return(Die die, const Symmetry *symmetry, int start) {
    int to[MAX_FACES] = {0};
    for (int face = 0; face < die.solid->faces; face++) to[symmetry->from[face]] = face;
    uint8_t marks[MAX_FACES];
    int returning = 0;
    for (int i = die_marks(die, marks) - 1; i >= 0; i--) {
        int face = start, mark = marks[i];
        do {
            face = to[face];
            mark = mark_moved(die, symmetry, face, mark);
        } while (face != start);
        returning += mark == marks[i];
    }
    return returning;
}

static int64_t count_numberings(Die die) {
    const int faces = die.solid->faces;
    uint8_t marks[MAX_FACES];
    /* Each mark beyond one a number is a second way for that number to lie. */
    int64_t count = INT64_C(1) << (die_marks(die, marks) - faces);
    /* On a standard die a number placed settles the opposite face too. */
    for (int left = faces; left > 0; left -= die_rule(die)->opposites_sum ? 2 : 1) count *= left;
    return count;
}

int64_t die_fixed(Die die, const Symmetry *symmetry) {
    int starts[MAX_FACES];
    const int cycles = count_cycles(die.solid, symmetry, starts);
    /* Numbers all differ, so a symmetry that moves any face changes every numbering. */
    if (die_is_numbered(die)) return cycles == die.solid->faces ? count_numberings(die) : 0;
    int64_t fixed = 1;
    for (int i = 0; i < cycles; i++) fixed *= marks_that_return(die, symmetry, starts[i]);
    return fixed;
}

int64_t die_classes(Die die) {
    int64_t sum = 0;
    for (int i = 0; i < die.solid->order; i++) sum += die_fixed(die, &die.solid->rotations[i]);
    return sum / die.solid->order;
}

static void set_count(mpz_t target, int64_t count) {
    mpz_import(target, 1, 1, sizeof count, 0, 0, &count);
}

void burnside_fixed(Painting painting, const Symmetry *symmetry, mpz_t fixed) {
    if (painting.colors == 0) {
        set_count(fixed, die_fixed(painting.die, symmetry));
        return;
    }
    int starts[MAX_FACES];
    const unsigned long cycles = (unsigned long)count_cycles(painting.die.solid, symmetry, starts);
    set_count(fixed, painting.colors);
    mpz_pow_ui(fixed, fixed, cycles); /* a colour for each cycle */
    if (!painting.exactly) return;
    if (painting.colors > (int64_t)cycles) {
        mpz_set_ui(fixed, 0);
        return;
    }
    /* Inclusion and exclusion over the colours left out. */
    const unsigned long colors = (unsigned long)painting.colors;
    mpz_t choices, power;
    mpz_inits(choices, power, NULL);
    for (unsigned long missing = 1; missing < colors; missing++) {
        mpz_bin_uiui(choices, colors, missing);
        mpz_ui_pow_ui(power, colors - missing, cycles);
        (missing % 2 ? mpz_submul : mpz_addmul)(fixed, choices, power);
    }
    mpz_clears(choices, power, NULL);
}

void burnside_classes(Painting painting, bool mirrored, mpz_t classes) {
    const Solid *solid = painting.die.solid;
    mpz_t fixed;
    mpz_init(fixed);
    mpz_set_ui(classes, 0);
    for (int i = 0; i < solid->order; i++) {
        burnside_fixed(painting, &solid->rotations[i], fixed);
        mpz_add(classes, classes, fixed);
        if (!mirrored) continue;
        burnside_fixed(painting, &solid->reflections[i], fixed);
        mpz_add(classes, classes, fixed);
    }
    mpz_divexact_ui(classes, classes, (unsigned long)solid->order * (mirrored ? 2 : 1));
    mpz_clear(fixed);
}

int64_t painting_classes(Painting painting) {
    mpz_t classes;
    mpz_init(classes);
    burnside_classes(painting, false, classes);
    int64_t count = 0;
    if (mpz_sizeinbase(classes, 2) < 64) mpz_export(&count, NULL, 1, sizeof count, 0, 0, classes);
    else count = INT64_MAX;
    mpz_clear(classes);
    return count;
}
