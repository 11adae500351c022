/* Checks the rotations and the colourings; verify_assemblies.c goes on from here. */
#include "ludex/cube/verify.h"

#include "ludex/base/memory.h"
#include "ludex/cube/generate.h"

static bool check_rotations(Audit *audit, const Turner *turner, Error *error) {
    Check check = {.name = "each rotation is what its turns do, by a shortest way"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "cube_rotations", error);
    int last = NO_CODE;
    for (Row row; cursor_row(rows, &row);) {
        const char *label = row_text(row, "label"), *turns = row_text(row, "turns");
        const int64_t moves = row_integer(row, "quarter_turns");
        const int code = starts_with(label, "rot_") ? code_parse(label + 4, SIDES) : NO_CODE;
        const bool hidden_stay_hidden =
            code != NO_CODE && sides_of(code).side[LONG_SIDES] >= LONG_SIDES;
        CHECK(&check,
              code > last && code == code_of_spelling(turns) && moves == (int64_t)strlen(turns) &&
                  moves == turner->distance[code] - 1 &&
                  row_integer(row, "keeps_solution") == hidden_stay_hidden,
              "%s is wrong", label);
        last = code;
    }
    if (check.items != TURNS) check_fail(&check, "there are %d rotations", (int)check.items);
    return cursor_check(rows, error) && audit_report(audit, &check, error);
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

static bool is_right_coloring(const Turner *turner, int code, Row row) {
    const Sides cube = sides_of(code);
    int symmetries = 0;
    for (int i = 0; i < TURNS; i++)
        symmetries += code_of(sides_turned(cube, &turner->turns[i])) == code;
    const int mirror = mirror_code(turner, code);
    return turner->least[code] == code && row_integer(row, "symmetries") == symmetries &&
           row_integer(row, "chiral") == (mirror != code) &&
           cube_label_parse(row_text(row, "mirror"), SIDES) == mirror &&
           row_integer(row, "fit") == has_lone_view(turner, cube);
}

static bool check_colorings(Audit *audit, const Turner *turner, Error *error) {
    Check each = {.name = "each colouring has its label, symmetries, mirror and fitness"};
    Check counts = {.name = "the colourings in each palette are as many as Burnside's lemma says"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "cube_colorings", error);
    int by_palette[SIDES + 1] = {0}, last = NO_CODE;
    for (Row row; cursor_row(rows, &row);) {
        const char *label = row_text(row, "label");
        const int code = cube_label_parse(label, SIDES);
        if (!CHECK(&each, code > last && is_right_coloring(turner, code, row), "%s is wrong",
                   label))
            continue;
        by_palette[32 - __builtin_clz(sides_colors(sides_of(code)))]++;
        last = code;
    }
    for (int colors = 1, listed = 0; colors <= SIDES; colors++) {
        listed += by_palette[colors];
        CHECK(&counts, listed == count_colorings(turner, colors),
              "%d are right in up to %d colours, of %d", listed, colors,
              count_colorings(turner, colors));
    }
    return cursor_check(rows, error) && audit_report(audit, &each, error) &&
           audit_report(audit, &counts, error);
}

bool cube_verify(Audit *audit, const Arguments *arguments, Error *error) {
    static const char named[] =
        "the named sets are all there, with their known numbers of solutions";
    static const char faces[] = "each colouring has the faces, colours and pairs of its label";
    static const char members[] = "cube_members lists the cubes in each assembly's label";
    AUTO(free_pointer) Turner *turner = allocate(1, sizeof(Turner), error);
    if (!turner) return false;
    turner_init(turner);
    if (!check_rotations(audit, turner, error)) return false;
    if (!check_colorings(audit, turner, error)) return false;
    if (!audit_by_sql(audit, faces, "cube_colorings", error)) return false;
    if (!verify_assemblies(audit, turner, option_list(arguments, &sizes_option), error))
        return false;
    return audit_by_sql(audit, named, "cube_named_sets", error) &&
           audit_by_sql(audit, members, "cube_members", error);
}
