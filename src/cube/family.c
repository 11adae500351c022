#include "ludex/cube/family.h"

#include "ludex/cube/generate.h"
#include "ludex/cube/graph.h"
#include "ludex/cube/palette.h"
#include "ludex/cube/verify.h"

/* "_001231_112301"; no cubes if the text is anything else, or has too many for a label. */
static Assembly cubes_of(const char *text) {
    Assembly cubes = {0};
    for (; *text; text += 1 + FACES) {
        const bool is_cube = *text == '_' && strspn(text + 1, "0123456789") == FACES;
        if (!is_cube || cubes.size == MAX_LABELLED) return (Assembly){0};
        for (int face = 0; face < FACES; face++)
            cubes.cubes[cubes.size].color[face] = (uint8_t)(text[1 + face] - '0');
        cubes.size++;
    }
    return cubes;
}

static int highest_color(const Assembly *cubes) {
    int highest = 0;
    for (int i = 0; i < cubes->size; i++)
        for (int face = 0; face < FACES; face++)
            if (cubes->cubes[i].color[face] > highest) highest = cubes->cubes[i].color[face];
    return highest;
}

static bool read_cube(const Assembly *cubes, LabelFacts *facts, Error *error) {
    if (cubes->size != 1) return FAIL(error, "a cube's label has six digits, as in cube_001231");
    buffer_add_text(&facts->label, cube_label(cube_canonical(cubes->cubes[0])).text);
    if (highest_color(cubes) >= FACES) facts->reason = "only the colours 0 to 5 are listed";
    facts->tool = "cube coloring";
    return true;
}

static bool read_assembly(const Assembly *cubes, LabelFacts *facts, Error *error) {
    if (cubes->size < 2 || highest_color(cubes) >= cubes->size)
        return FAIL(error,
                    "an assembly's label has 2 to %d cubes, each six digits below their number, as "
                    "in asm_000123_001203_002312_010323",
                    MAX_LABELLED);
    buffer_add_text(&facts->label, class_label(cubes, false).text);
    AUTO(graph_free) Graph graph = {0};
    if (!graph_solve(&graph, cubes, error)) return false;
    const bool is_puzzle = cubes->size == PUZZLE_SIZE && graph.solutions == ONE_SOLUTION;
    if (cubes->size < sizes_option.least)
        facts->reason = "assemblies of so few cubes are not listed";
    else if (fewest_colors(cubes) < cubes->size && !is_puzzle)
        facts->reason = "an assembly is listed only if each cube shows every colour, or it is four "
                        "cubes with one solution";
    else widen_option(&sizes_option, cubes->size, &facts->options);
    facts->tool = "cube identify";
    return true;
}

static bool cube_read_label(const char *text, LabelFacts *facts, Error *error) {
    if (starts_with(text, "rot_"))
        return FAIL(error, "%.80s is no rotation; the view cube_rotations lists them", text);
    const Assembly cubes = cubes_of(text + strcspn(text, "_"));
    return starts_with(text, "cube_") ? read_cube(&cubes, facts, error)
                                      : read_assembly(&cubes, facts, error);
}

/* The net of each cube in the label, side by side. */
static void sketch_nets(const char *view, const Table *rows, bool color, Buffer *out) {
    static const Face net[3][4] = {
        {FACES, TOP, FACES, FACES}, {LEFT, FRONT, RIGHT, BACK}, {FACES, BOTTOM, FACES, FACES}};
    const char *digits = strchr(as_text(table_cell(rows, 0, "label")), '_');
    if (!digits || same_text(view, "cube_rotations")) return;
    /* A puzzle that is in cube_assemblies too has been sketched there. */
    if (same_text(view, "cube_all_puzzles") &&
        as_integer(table_cell(rows, 0, "fewest_colors")) == PUZZLE_SIZE)
        return;
    for (int line = 0; line < 3; line++) {
        for (const char *cube = digits; strlen(cube) > FACES; cube += 1 + FACES)
            for (int i = 0; i < 4; i++) {
                const int digit = net[line][i] == FACES ? -1 : (cube[1 + net[line][i]] - '0') & 7;
                if (digit < 0) buffer_add_text(out, "   ");
                else if (color)
                    buffer_printf(out, "\033[30;10%dm %d \033[0m", (digit + 1) & 7, digit);
                else buffer_printf(out, "[%d]", digit);
                if (i == 3) buffer_add_char(out, ' ');
            }
        while (out->length > 0 && out->bytes[out->length - 1] == ' ') out->length--;
        buffer_add_char(out, '\n');
    }
}

static const Link links[] = {
    {"cube_colorings", "mirror", "cube_colorings", "label"},
    {"cube_rotations", "label", "dice_rotations", "label"},
    {"cube_assemblies", "mirror", "cube_assemblies", "label"},
    {"cube_assemblies", "pairs_class", "cube_assemblies", "label"},
    {"cube_named_sets", "label", "cube_assemblies", "label"},
    {"cube_members", "assembly", "cube_assemblies", "label"},
    {"cube_members", "cube", "cube_colorings", "label"},
    {"cube_puzzle_sets", "puzzle", "cube_assemblies", "label"},
    {"cube_puzzle_sets", "cube_1", "cube_colorings", "label"},
    {"cube_puzzle_sets", "cube_2", "cube_colorings", "label"},
    {"cube_puzzle_sets", "cube_3", "cube_colorings", "label"},
    {"cube_puzzle_sets", "cube_4", "cube_colorings", "label"},
    {"cube_puzzles", "label", "cube_assemblies", "label"},
    {"cube_puzzles", "mirror", "cube_puzzles", "label"},
    {"cube_puzzles", "pairs_class", "cube_assemblies", "label"},
    {"cube_named_sets", "pairs_class", "cube_assemblies", "label"},
    {"cube_puzzle_sets", "puzzle", "cube_puzzles", "label"},
    {"cube_all_puzzles", "mirror", "cube_all_puzzles", "label"},
    {"cube_all_puzzles", "cube_1", "cube_colorings", "label"},
    {"cube_all_puzzles", "cube_2", "cube_colorings", "label"},
    {"cube_all_puzzles", "cube_3", "cube_colorings", "label"},
    {"cube_all_puzzles", "cube_4", "cube_colorings", "label"},
    {0},
};

static const char more_puzzles[] =
    "The view cube_all_puzzles also has the puzzles in which a cube lacks a colour";

static const Gap gaps[] = {
    {"cube_puzzles", more_puzzles, "--sizes with 4 among them"},
    {"cube_puzzle_sets", more_puzzles, "--sizes with 4 among them"},
    {"cube_all_puzzles", "'ludex cube identify' takes any number of cubes",
     "--sizes with 4 among them"},
    {.views = "cube_assemblies cube_members cube_named_sets",
     .more = "'ludex generate cube --sizes N,N...' stores other sizes, and 'ludex cube identify' "
             "takes any cubes"},
    {0},
};

static const Start starts[] = {
    {"Solve the cubes on your table", {.command = "cube solve"}},
    {"Every four-cube puzzle with just one solution", EXAMPLE("query", WORD("cube_all_puzzles"))},
    {"The sets that have been sold", EXAMPLE("query", WORD("cube_named_sets"))},
    {0},
};

const Family cube_family = {
    .name = "cube",
    .summary = "Coloured cubes, and the Instant Insanity puzzles made from them",
    .definition = "A cube is six colours in the order bottom, front, top, back, left, right, up to "
                  "rotation. An assembly is n cubes that each show all of n colours, up to the "
                  "order of the cubes and a repainting. It is solved when, with the cubes in a row "
                  "from left to right, each of the four long sides shows every colour. Eight ways "
                  "of turning all the cubes together keep a solution, so one solution counts as 8.",
    .checked_against = "The graph formula against rotations tried and counted; the classes against "
                       "Burnside's lemma and the number of multisets of cubes.",
    .version = 3,
    .options = OPTIONS(&sizes_option),
    .things = "cubes",
    .usual_label = "cube_001231",
    .label_columns = "label cube assembly puzzle",
    .placeholders = "CUBES",
    .mentions = (const Mention[]){{"cube_", "cube_colorings", "label"},
                                  {"rot_", "cube_rotations", "label"},
                                  {"asm_", "cube_assemblies", "label"},
                                  {"asm_", "cube_all_puzzles", "label"},
                                  {0}},
    .links = links,
    .gaps = gaps,
    .starts = starts,
    .emblem = EXAMPLE("draw", WORD("asm_000123_002313_011323_012123")),
    .tools = cube_tools,
    .guide = &cube_guide,
    .read_label = cube_read_label,
    .sketch = sketch_nets,
    .plan = plan_cubes,
    .generate = generate_cubes,
    .verify = cube_verify,
};
