/* Checks the rotations, the colourings and the list of named sets; verify_assemblies.c goes on from
 * here. */
#include "ludex/cube/verify.h"

#include "ludex/base/memory.h"
#include "ludex/cube/options.h"
#include "ludex/cube/verify_assemblies.h"
#include "ludex/cube/verify_members.h"

static bool check_rotations(Audit *audit, const Turner *turner, Error *error) {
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
                  as_integer(row[2]) == turner->distance[code] - 1 &&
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

static bool check_names(Audit *audit, Error *error) {
    static const struct {
        const char *name, *faces;
        int solutions;
    } sold[] = {{"Instant Insanity", "ULFRBD", 8},
                {"Schossow's patent of 1900", "UFRBLD", 8},
                {"Drive Ya Crazy", "ULFRBD", 88}};
    Check check = {.name = "the named sets are all there, with their known numbers of solutions"};
    Cursor *rows = audit->read(audit, "cube_named_sets", "name, solutions, faces", error);
    const Cell *row = cursor_next(rows);
    for (size_t i = 0; i < COUNT_OF(sold); i++) {
        CHECK(&check,
              row && same_text(as_text(row[0]), sold[i].name) &&
                  as_integer(row[1]) == sold[i].solutions &&
                  same_text(as_text(row[2]), sold[i].faces),
              "%s is missing or wrong", sold[i].name);
        if (row) row = cursor_next(rows);
    }
    if (row) check_fail(&check, "%s is left over", as_text(row[0]));
    return cursor_close(rows, error) && audit_report(audit, &check, error);
}

bool cube_verify(Audit *audit, const Arguments *arguments, Error *error) {
    Turner *turner = allocate(1, sizeof(Turner), error);
    if (!turner) return false;
    turner_init(turner);
    const bool ok =
        check_rotations(audit, turner, error) && check_colorings(audit, turner, error) &&
        verify_assemblies(audit, turner, option_list(arguments, &sizes_option), error) &&
        check_names(audit, error) && verify_members(audit, error);
    free(turner);
    return ok;
}
