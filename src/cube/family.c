#include "ludex/cube/family.h"

#include "ludex/cube/graph.h"
#include "ludex/cube/label.h"
#include "ludex/cube/options.h"
#include "ludex/cube/set.h"
#include "ludex/cube/store_assemblies.h"
#include "ludex/cube/store_colorings.h"
#include "ludex/cube/verify.h"

static bool plan_cubes(const Arguments *arguments, Plan *plan, Error *error) {
    const uint64_t sizes = option_list(arguments, &sizes_option);
    static const double bytes_by_size[] = {[3] = 1e6, [4] = 36e6, [5] = 177e6, [6] = 4e6};
    for (size_t size = 0; size < COUNT_OF(bytes_by_size); size++)
        if (sizes >> size & 1) plan->bytes += bytes_by_size[size];
    buffer_add_text(&plan->completeness,
                    "Every colouring in up to six colours, and every assembly of ");
    for (uint64_t left = sizes; left; left &= left - 1) {
        const int after = __builtin_popcountll(left) - 1;
        buffer_add_integer(&plan->completeness, __builtin_ctzll(left));
        if (after > 0) buffer_add_text(&plan->completeness, after > 1 ? ", " : " or ");
    }
    buffer_add_text(&plan->completeness, " cubes in which each cube shows all the colours.");
    return buffer_check(&plan->completeness, error);
}

static bool store_named_sets(Store *store, Error *error) {
    Sink *rows = store->table(store, "cube_named_set_rows", error);
    Graph graph = {0};
    Buffer label = {0}, pairs_label = {0};
    bool ok = rows != NULL;
    for (const NamedSet *named = named_sets; ok && named->name; named++) {
        const Assembly assembly = named_set_assembly(named);
        const Assembly class = assembly_canonical(&assembly, false),
                       pairs = assembly_canonical(&assembly, true);
        label.length = pairs_label.length = 0;
        assembly_label(&class, &label);
        assembly_label(&pairs, &pairs_label);
        ok = buffer_check(&label, error) && buffer_check(&pairs_label, error) &&
             graph_solve(&graph, &assembly, error) &&
             SINK_ROW(rows, error, cell_text(named->name), cell_text(named->cubes),
                      cell_text(named->faces), cell_buffer(&label), cell_integer(assembly.size),
                      cell_integer(graph.solutions), cell_buffer(&pairs_label));
    }
    buffer_free(&label);
    buffer_free(&pairs_label);
    graph_free(&graph);
    return ok;
}

static bool generate_cubes(Context *context, const Arguments *arguments, Store *store,
                           Error *error) {
    return store_colorings(store, error) && store_named_sets(store, error) &&
           store_assemblies(context, option_list(arguments, &sizes_option), store, error);
}

/* The net of each cube in the label, side by side. */
static void sketch_nets(const char *view, const Table *rows, bool color, Buffer *out) {
    static const Face net[3][4] = {
        {FACES, TOP, FACES, FACES}, {LEFT, FRONT, RIGHT, BACK}, {FACES, BOTTOM, FACES, FACES}};
    const char *digits = strchr(as_text(table_cell(rows, 0, "label")), '_');
    if (!digits || same_text(view, "cube_rotations")) return;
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
    {0},
};

static const Start starts[] = {
    {"Solve the cubes on your table", "cube solve BRRRGY RGYGBB RBGRYY GBRYGY --faces ULFRBD"},
    {"Every puzzle with just one solution", "query cube_puzzles"},
    {"The sets that have been sold", "query cube_named_sets"},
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
    .mentions = (const Mention[]){{"cube_", "cube_colorings", "label"},
                                  {"rot_", "cube_rotations", "label"},
                                  {"asm_", "cube_assemblies", "label"},
                                  {0}},
    .links = links,
    .gaps = (const Gap[]){{"cube_puzzles", "--sizes with 4 among them"},
                          {"cube_puzzle_sets", "--sizes with 4 among them"},
                          {0}},
    .starts = starts,
    .emblem = "draw asm_000123_002313_011323_012123",
    .tools = cube_tools,
    .read_label = cube_read_label,
    .sketch = sketch_nets,
    .plan = plan_cubes,
    .generate = generate_cubes,
    .verify = cube_verify,
};
