/* Checks the rotations and the colourings; verify_assemblies.c goes on from here. */
#include "ludex/cube/verify.h"

#include "ludex/base/memory.h"
#include "ludex/cube/family.h"

static const Sides unturned = {{0, 1, 2, 3, 4, 5}};
static const Sides quarter_turns[] = {
    {{0, 4, 2, 5, 3, 1}}, {{5, 1, 4, 3, 0, 2}}, {{3, 0, 1, 2, 4, 5}}};

Sides sides_of(int code) {
    Sides sides;
    for (int i = SIDES - 1; i >= 0; i--, code /= SIDES) sides.side[i] = code % SIDES;
    return sides;
}

int code_of(Sides sides) {
    int code = 0;
    for (int i = 0; i < SIDES; i++) code = code * SIDES + sides.side[i];
    return code;
}

Sides sides_turned(Sides sides, const Sides *turn) {
    Sides turned;
    for (int i = 0; i < SIDES; i++) turned.side[i] = sides.side[turn->side[i]];
    return turned;
}

int mirror_code(const Turner *turner, int code) {
    static const Sides through_centre = {{2, 3, 0, 1, 5, 4}};
    return turner->least[code_of(sides_turned(sides_of(code), &through_centre))];
}

int code_parse(const char *digits, int colors) {
    int code = 0;
    for (int i = 0; i < SIDES; i++) {
        if (digits[i] < '0' || digits[i] >= '0' + colors) return NO_CODE;
        code = code * SIDES + digits[i] - '0';
    }
    return code;
}

int cube_label_parse(const char *label, int colors) {
    return strlen(label) == 5 + SIDES && strncmp(label, "cube_", 5) == 0
               ? code_parse(label + 5, colors)
               : NO_CODE;
}

/* `distance` gets, by code, one more than the quarter turns that each rotation needs. */
static void build_turner(Turner *turner, int *distance) {
    turner->turns[0] = unturned;
    distance[code_of(unturned)] = 1;
    for (int done = 0, found = 1; done < found; done++)
        for (size_t axis = 0; axis < COUNT_OF(quarter_turns); axis++) {
            Sides next = turner->turns[done];
            for (int times = 1; times <= 3; times++) {
                next = sides_turned(next, &quarter_turns[axis]);
                if (times == 2 || distance[code_of(next)] > 0) continue;
                distance[code_of(next)] = distance[code_of(turner->turns[done])] + 1;
                turner->turns[found++] = next;
            }
        }
    for (int code = CODES - 1; code >= 0; code--) turner->least[code] = NO_CODE;
    for (int code = 0; code < CODES; code++)
        for (int i = turner->least[code] == NO_CODE ? 0 : TURNS; i < TURNS; i++)
            turner->least[code_of(sides_turned(sides_of(code), &turner->turns[i]))] = code;
}

static int code_of_spelling(const char *turns) {
    Sides sides = unturned;
    for (; *turns; turns++) {
        const int axis = lower_case(*turns) - 'x';
        if (axis < 0 || axis > 2) return NO_CODE;
        for (int times = *turns == lower_case(*turns) ? 3 : 1; times > 0; times--)
            sides = sides_turned(sides, &quarter_turns[axis]);
    }
    return code_of(sides);
}

static bool check_rotations(Audit *audit, const int *distance, Error *error) {
    Check check = {.name = "each rotation is what its turns do, by a shortest way"};
    Cursor *rows =
        audit->read(audit, "cube_rotations", "label, turns, quarter_turns, keeps_solution", error);
    int last = NO_CODE;
    for (const Cell *row; (row = cursor_next(rows));) {
        const char *label = as_text(row[0]), *turns = as_text(row[1]);
        const int code = starts_with(label, "rot_") ? code_parse(label + 4, SIDES) : NO_CODE;
        const Sides from = sides_of(code < 0 ? 0 : code);
        const bool hidden_stay_hidden = from.side[4] + from.side[5] == 4 + 5;
        CHECK(&check,
              code > last && code == code_of_spelling(turns) &&
                  as_integer(row[2]) == (int64_t)strlen(turns) &&
                  as_integer(row[2]) == distance[code] - 1 &&
                  as_integer(row[3]) == hidden_stay_hidden,
              "%s is wrong", label);
        last = code;
    }
    if (check.items != TURNS) check_fail(&check, "there are %d rotations", (int)check.items);
    return cursor_close(rows, error) && audit_report(audit, &check, error);
}

/* By Burnside's lemma: a rotation fixes the colourings that are constant on its cycles. */
static int count_colorings(const Turner *turner, int colors) {
    int sum = 0;
    for (int i = 0; i < TURNS; i++) {
        int fixed = 1;
        for (int start = 0; start < SIDES; start++) {
            int side = turner->turns[i].side[start];
            while (side > start) side = turner->turns[i].side[side];
            if (side == start) fixed *= colors;
        }
        sum += fixed;
    }
    return sum / TURNS;
}

static bool has_pairs(Sides cube, const char *text) {
    static const int ends[][2] = {{0, 2}, {1, 3}, {4, 5}};
    int pairs[SIDES][SIDES] = {{0}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const int a = cube.side[ends[i][0]], b = cube.side[ends[i][1]];
        pairs[a < b ? a : b][a < b ? b : a]++;
    }
    char expected[] = "00_00_00", *at = expected;
    for (int pair = 0; pair < SIDES * SIDES; pair++)
        for (int copies = pairs[pair / SIDES][pair % SIDES]; copies > 0; copies--, at += 3) {
            at[0] = (char)('0' + pair / SIDES);
            at[1] = (char)('0' + pair % SIDES);
        }
    return same_text(expected, text);
}

enum { LABEL, FACE, PALETTE = FACE + SIDES, COLORS, SYMMETRIES, CHIRAL, MIRROR, PAIRS, FIT };

static bool is_right_coloring(const Turner *turner, int code, const Cell *row) {
    const Sides cube = sides_of(code);
    unsigned colors = 0;
    for (int i = 0; i < SIDES; i++) {
        if (cube.side[i] < 0 || as_integer(row[FACE + i]) != cube.side[i]) return false;
        colors |= 1U << cube.side[i];
    }
    enum { HIDDEN = SIDES * SIDES }; /* the last two digits of a code do not show */
    uint8_t views[CODES / HIDDEN] = {0};
    int symmetries = 0, lone_views = 0;
    for (int i = 0; i < TURNS; i++) {
        const int turned = code_of(sides_turned(cube, &turner->turns[i]));
        const int times = ++views[turned / HIDDEN];
        symmetries += turned == code;
        lone_views += (times == 1) - (times == 2);
    }
    const int mirror = mirror_code(turner, code);
    return turner->least[code] == code && as_integer(row[PALETTE]) == 32 - __builtin_clz(colors) &&
           as_integer(row[COLORS]) == __builtin_popcount(colors) &&
           as_integer(row[SYMMETRIES]) == symmetries &&
           as_integer(row[CHIRAL]) == (mirror != code) &&
           cube_label_parse(as_text(row[MIRROR]), SIDES) == mirror &&
           has_pairs(cube, as_text(row[PAIRS])) && as_integer(row[FIT]) == (lone_views > 0);
}

static bool check_colorings(Audit *audit, const Turner *turner, Error *error) {
    Check each = {.name = "each colouring has its label, symmetries, mirror, pairs and fitness"};
    Check counts = {.name = "the colourings in each palette are as many as Burnside's lemma says"};
    Cursor *rows =
        audit->read(audit, "cube_colorings",
                    "label, face_d, face_f, face_u, face_b, face_l, face_r, palette, colors, "
                    "symmetries, chiral, mirror, pairs, fit",
                    error);
    int by_palette[SIDES + 1] = {0}, last = NO_CODE;
    for (const Cell *row; (row = cursor_next(rows));) {
        const int code = cube_label_parse(as_text(row[LABEL]), SIDES);
        if (!CHECK(&each, code > last && is_right_coloring(turner, code, row), "%s is wrong",
                   as_text(row[LABEL])))
            continue;
        by_palette[as_integer(row[PALETTE])]++;
        last = code;
    }
    for (int colors = 1, listed = 0; colors <= SIDES; colors++) {
        listed += by_palette[colors];
        CHECK(&counts, listed == count_colorings(turner, colors),
              "%d are right in up to %d colours, of %d", listed, colors,
              count_colorings(turner, colors));
    }
    return cursor_close(rows, error) && audit_report(audit, &each, error) &&
           audit_report(audit, &counts, error);
}

bool cube_verify(Audit *audit, const Arguments *arguments, Error *error) {
    Turner *turner = allocate(1, sizeof(Turner), error);
    int *distance = turner ? allocate(CODES, sizeof(int), error) : NULL;
    if (distance) build_turner(turner, distance);
    const bool ok = distance && check_rotations(audit, distance, error) &&
                    check_colorings(audit, turner, error) &&
                    verify_assemblies(audit, turner, option_list(arguments, &sizes_option), error);
    free(distance);
    free(turner);
    return ok;
}
