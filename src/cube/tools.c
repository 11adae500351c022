/* `ludex cube ...`: from arguments to the methods, and from their results to rows. */
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/cube/family.h"
#include "ludex/cube/kit.h"
#include "ludex/cube/set.h"
#include "ludex/cube/turning.h"

#define STANDING_DETAILS " They stand in a row from left to right, or with --tower in a stack."
#define CUBES_WORDS .words = "CUBES", .least_words = 1, .most_words = SIZE_MAX
#define POSITION_COLUMN                                                                            \
    { "position", CELL_INTEGER, "The cube's place in the row or stack, from 1" }

/* Unless the user has said which it is, the wrong face order is the likeliest reason for having no
 * solution. */
static bool explain_failure(const ToolCall *call, const CubeSet *set, Error *error) {
    static const char *const orders[] = {"DFUBLR", "UFRBLD", "LFRBUD",
                                         "FBRLUD", "UFDBRL", "ULFRBD"};
    Context *context = call->context;
    AUTO(buffer_free) Buffer better = {0};
    AUTO(graph_free) Graph graph = {0};
    const bool order_known = option_given(call->arguments, &faces_option);
    for (size_t i = 0; !order_known && i < COUNT_OF(orders); i++) {
        FaceOrder order;
        if (!face_order_parse(orders[i], &order, error)) return false;
        const Assembly other = set_reread(set, &order);
        if (!graph_solve(&graph, &other, error)) return false;
        if (graph.solutions == 0) continue;
        buffer_separate(&better, ", ");
        buffer_printf(&better, "--faces %s gives %s", orders[i], with_commas(graph.solutions).text);
    }
    if (set->color_count < set->assembly.size)
        context_note(context, "there is no solution: %d cubes need %d colours, and these have %d",
                     set->assembly.size, set->assembly.size, set->color_count);
    else if (order_known)
        context_note(context, "there is no solution; check each face against your cubes");
    else if (better.length > 0)
        context_note(
            context,
            "there is no solution with the faces in this order, but there is in another: %s",
            buffer_text(&better));
    else
        context_note(context,
                     "there is no solution, in this or any other common order of the faces");
    return true;
}

/* Gives a tool's rows, from the user's cubes and their graph. */
typedef bool PuzzleTool(ToolCall *call, const CubeSet *set, const Graph *graph, Error *error);

static bool with_puzzle(ToolCall *call, PuzzleTool *tool, Error *error) {
    CubeSet set = {0};
    AUTO(graph_free) Graph graph = {0};
    if (!set_read(call, &set, error) || !graph_solve(&graph, &set.assembly, error)) return false;
    if (graph.solutions == 0 && !explain_failure(call, &set, error)) return false;
    if (!tool(call, &set, &graph, error)) return false;
    note_likely_typos(call->context, &set);
    return true;
}

/* Makes the answer no if there is no solution, and returns that answer. */
static bool answer_solvable(const ToolCall *call, const Graph *graph) {
    call->context->answer_is_no |= graph->solutions == 0;
    return graph->solutions > 0;
}

static const Option all_option = {.name = "all",
                                  .label = "Every solution",
                                  .help = "every solution, those with the fewest turns first"};

static const Column solve_columns[] = {
    POSITION_COLUMN,
    {"cube", CELL_TEXT, "The cube as typed"},
    {"solved", CELL_TEXT, "The same cube turned, in the same colours and face order"},
    {"turns", CELL_TEXT, "The quarter turns that do it, from left to right"},
    {"solution", CELL_INTEGER, "Which solution this is, from 1"},
};

static bool is_solved_tower(const Assembly *cubes) {
    unsigned seen[VISIBLE_FACES] = {0};
    for (int i = 0; i < cubes->size; i++) {
        const Cube lying = cube_turned(cubes->cubes[i], tower_to_row());
        for (int side = 0; side < VISIBLE_FACES; side++) {
            if (seen[side] >> lying.color[side] & 1) return false;
            seen[side] |= 1U << lying.color[side];
        }
    }
    return true;
}

static bool give_solutions(ToolCall *call, const CubeSet *set, const Graph *graph, Error *error) {
    if (!answer_solvable(call, graph)) return true;
    Context *context = call->context;
    const bool all = option_given(call->arguments, &all_option);
    AUTO(free_pointer)
    Turning *turnings = all ? turnings_all(context, &set->assembly, graph, set->tower, error)
                            : allocate(1, sizeof(Turning), error);
    if (!turnings) return false;
    if (!all && !turning_nearest(context, &set->assembly, graph, set->tower, turnings, error))
        return false;
    context_note(context, "the nearest of %s solutions takes %d quarter turn%s. " TURNS_EXPLAINED,
                 with_commas(graph->solutions).text, turnings->moves, plural(turnings->moves));
    if (!set->tower && turnings->moves > 0 && is_solved_tower(&set->assembly))
        context_note(
            context,
            "those turns are for a row; stacked, as with --tower, these cubes are solved already");
    AUTO(buffer_free) Buffer solved = {0};
    const int64_t count = all ? graph->solutions : 1;
    for (int64_t number = 0; number < count && !call->rows->full; number++)
        for (int i = 0; i < set->assembly.size; i++) {
            const Rotation *rotation = &cube_rotations()[turnings[number].rotation[i]];
            solved.length = 0;
            set_format(set, i, cube_turned(set->assembly.cubes[i], rotation), &solved);
            if (!buffer_check(&solved, error)) return false;
            if (!SINK_ROW(call->rows, error, cell_integer(i + 1), cell_text(set->typed[i]),
                          cell_buffer(&solved), cell_text(rotation->turns),
                          cell_integer(number + 1)))
                return false;
        }
    return true;
}

static bool run_solve(ToolCall *call, Error *error) {
    return with_puzzle(call, give_solutions, error);
}

static const Tool solve_tool = {
    .usage = {.name = "cube solve",
              CUBES_WORDS,
              .summary = "Solve Instant Insanity in the fewest turns from how the cubes lie.",
              .details = CUBES_DETAILS STANDING_DETAILS,
              .is_no = "there is no solution",
              .example = EXAMPLE("cube solve", WORD("BRRRGY"), WORD("RGYGBB"), WORD("RBGRYY"),
                                 WORD("GBRYGY"), FLAG("faces", "ULFRBD")),
              .options = OPTIONS(&faces_option, &all_option, &tower_option)},
    TOOL_COLUMNS(solve_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_solve,
};

static const Column identify_columns[] = {
    {"label", CELL_TEXT, "Its class; NULL past six cubes"},
    {"size", CELL_INTEGER, "How many cubes"},
    {"solutions", CELL_INTEGER, "How many ways of turning them solve it; one solution counts as 8"},
    {"graph_solutions", CELL_INTEGER, "How many pairs of subgraphs solve it"},
    {"pairs_class", CELL_TEXT, "The least class with the same opposite pairs; NULL past six cubes"},
    {"name", CELL_TEXT, "A known set of that pairs class"},
};

static bool give_identity(ToolCall *call, const CubeSet *set, const Graph *graph, Error *error) {
    const Cell size = cell_integer(set->assembly.size), solutions = cell_integer(graph->solutions);
    const Cell graph_solutions = cell_integer(graph->graph_solutions), none = cell_null();
    if (set->assembly.size > MAX_LABELLED)
        return SINK_ROW(call->rows, error, none, size, solutions, graph_solutions, none, none);
    const AssemblyLabel label = class_label(&set->assembly, false);
    const AssemblyLabel pairs = class_label(&set->assembly, true);
    const char *name = NULL;
    for (const NamedSet *named = named_sets; named->name; named++) {
        const Assembly known = named_set_assembly(named);
        if (known.size != set->assembly.size) continue;
        if (!same_text(class_label(&known, true).text, pairs.text)) continue;
        /* Of several sets in one pairs class, that of the same class is preferred. */
        if (!name || same_text(class_label(&known, false).text, label.text)) name = named->name;
    }
    return SINK_ROW(call->rows, error, cell_text(label.text), size, solutions, graph_solutions,
                    cell_text(pairs.text), cell_text(name));
}

static bool run_identify(ToolCall *call, Error *error) {
    return with_puzzle(call, give_identity, error);
}

static const Tool identify_tool = {
    .usage = {.name = "cube identify",
              CUBES_WORDS,
              .summary = "Name a set of cubes and count its solutions.",
              .details = CUBES_DETAILS,
              .example = EXAMPLE("cube identify", WORD("YG/RB/RY"), WORD("RY/GY/BY"),
                                 WORD("GB/RG/YY"), WORD("GR/YY/YB")),
              .options = OPTIONS(&faces_option)},
    TOOL_COLUMNS(identify_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_identify,
};

static const Column graph_columns[] = {
    POSITION_COLUMN,
    {"faces", CELL_TEXT, "A pair of its opposite faces, as it lies now: an edge"},
    {"color_1", CELL_TEXT, "The colour at one end of the edge"},
    {"color_2", CELL_TEXT, "The colour at the other"},
    {"subgraph", CELL_INTEGER,
     "1 if the solution shows it front and back, 2 on the other two sides, NULL if hidden"},
};

static bool give_edges(ToolCall *call, const CubeSet *set, const Graph *graph, Error *error) {
    static const char *const axis_names[] = {"bottom-top", "front-back", "left-right"};
    const bool solvable = answer_solvable(call, graph);
    Turning nearest = {0};
    if (solvable &&
        !turning_nearest(call->context, &set->assembly, graph, set->tower, &nearest, error))
        return false;
    const Face side = set->tower ? LEFT : BOTTOM;
    for (int i = 0; i < set->assembly.size; i++)
        for (int axis = 0; axis < AXES; axis++) {
            const Face a = axis_face(axis, 0), b = axis_face(axis, 1);
            const uint8_t *from = cube_rotations()[nearest.rotation[i]].from;
            const uint8_t *color = set->assembly.cubes[i].color;
            Cell subgraph = cell_null();
            if (solvable && (from[FRONT] == a || from[FRONT] == b)) subgraph = cell_integer(1);
            if (solvable && (from[side] == a || from[side] == b)) subgraph = cell_integer(2);
            if (!SINK_ROW(call->rows, error, cell_integer(i + 1), cell_text(axis_names[axis]),
                          cell_text(set->colors[color[a]]), cell_text(set->colors[color[b]]),
                          subgraph))
                return false;
        }
    return true;
}

static bool run_graph(ToolCall *call, Error *error) { return with_puzzle(call, give_edges, error); }

static const Tool graph_tool = {
    .usage =
        {.name = "cube graph",
         CUBES_WORDS,
         .summary = "Solve it by pencil and paper: each edge, and its subgraph.",
         .details =
             "Draw a dot for each colour and a line for each row. Each of the two subgraphs takes "
             "one line from every cube and meets every dot twice.\n" CUBES_DETAILS STANDING_DETAILS,
         .is_no = "there are no such subgraphs",
         .example = EXAMPLE("cube graph", WORD("YG/RB/RY"), WORD("RY/GY/BY"), WORD("GB/RG/YY"),
                            WORD("GR/YY/YB")),
         .options = OPTIONS(&faces_option, &tower_option)},
    TOOL_COLUMNS(graph_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_graph,
};

static const Column scrambles_columns[] = {
    {"distance", CELL_INTEGER, "Quarter turns of single cubes from the nearest solution"},
    {"scrambles", CELL_INTEGER, "How many of the ways for the cubes to lie are that far"},
};

static bool give_scrambles(ToolCall *call, const CubeSet *set, const Graph *graph, Error *error) {
    if (!answer_solvable(call, graph)) return true;
    AUTO(free_pointer)
    Turning *all = turnings_all(call->context, &set->assembly, graph, set->tower, error);
    if (!all) return false;
    int64_t scrambles[MAX_MOVES + 1];
    if (!count_scrambles(call->context, set->assembly.size, all, (size_t)graph->solutions,
                         scrambles, error))
        return false;
    for (int moves = 0; moves <= MAX_MOVES && scrambles[moves] > 0; moves++)
        if (!SINK_ROW(call->rows, error, cell_integer(moves), cell_integer(scrambles[moves])))
            return false;
    return true;
}

static bool run_scrambles(ToolCall *call, Error *error) {
    return with_puzzle(call, give_scrambles, error);
}

static const Tool scrambles_tool = {
    .usage = {.name = "cube scrambles",
              CUBES_WORDS,
              .summary = "Count the scrambles at each distance from solved.",
              .details = CUBES_DETAILS,
              .example = EXAMPLE("cube scrambles", WORD("asm_000123_001203_002312_010323")),
              .options = OPTIONS(&faces_option)},
    TOOL_COLUMNS(scrambles_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_scrambles,
};

static const Option size_option = {
    .name = "size",
    .label = "Cubes",
    .kind = OPTION_INTEGER,
    .value = "N",
    .preset = "4",
    .least = 3,
    .most = MAX_CUBES,
    .help = "how many cubes; from six on they cannot each show every colour"};
static const Option turns_option = {.name = "turns",
                                    .label = "Turns from solved",
                                    .kind = OPTION_INTEGER,
                                    .value = "T",
                                    .most = MAX_MOVES,
                                    .help = "leave it exactly this many quarter turns from solved"};

static const Column new_columns[] = {
    POSITION_COLUMN,
    {"cube", CELL_TEXT, "Its colours' letters, in the order of --faces; K is black"},
    {"bottom", CELL_TEXT, "The colour of that face"},
    {"front", CELL_TEXT, "Likewise"},
    {"top", CELL_TEXT, "Likewise"},
    {"back", CELL_TEXT, "Likewise"},
    {"left", CELL_TEXT, "Likewise"},
    {"right", CELL_TEXT, "Likewise"},
};

static bool run_new(ToolCall *call, Error *error) {
    static const char letters[] = "RGBYWOPKCM";
    static const char *const colors[] = {"red",    "green",  "blue",  "yellow", "white",
                                         "orange", "purple", "black", "cyan",   "magenta"};
    const Arguments *arguments = call->arguments;
    const int distance = option_given(arguments, &turns_option)
                             ? (int)option_integer(arguments, &turns_option)
                             : ANY_DISTANCE;
    const int size = (int)option_integer(arguments, &size_option);
    FaceOrder order;
    if (!face_order_parse(option_text(arguments, &faces_option), &order, error)) return false;
    Assembly puzzle;
    if (!invent_puzzle(call->context, size, distance, tool_fresh_seed(call), &puzzle, error))
        return false;
    for (int i = 0; i < size; i++) {
        if (option_given(arguments, &tower_option))
            puzzle.cubes[i] = cube_turned(puzzle.cubes[i], row_to_tower());
        char typed[FACES + 1] = "";
        Cell row[2 + FACES];
        for (int face = 0; face < FACES; face++) {
            typed[face] = letters[puzzle.cubes[i].color[order.at[face]]];
            row[2 + face] = cell_text(colors[puzzle.cubes[i].color[face]]);
        }
        row[0] = cell_integer(i + 1);
        row[1] = cell_text(typed);
        if (!sink_row(call->rows, row, COUNT_OF(row), error)) return false;
    }
    return true;
}

static const Tool new_tool = {
    .usage = {.name = "cube new",
              .words = "",
              .summary = "Make a puzzle with one solution, scrambled and ready to build.",
              .example = EXAMPLE("cube new", FLAG("size", "5"), FLAG("seed", "7")),
              .options =
                  OPTIONS(&size_option, &seed_option, &turns_option, &faces_option, &tower_option)},
    TOOL_COLUMNS(new_columns),
    .run = run_new,
};

static const Option prove_option = {.name = "prove",
                                    .label = "Prove it least",
                                    .help =
                                        "show by an exhaustive search that no smaller kit will do"};

static const Column kit_columns[] = {
    {"cube", CELL_TEXT,
     "A cube's label; its digits are the colours of bottom, front, top, back, left and right"},
    {"needed_by", CELL_INTEGER, "How many puzzles could not be built without it"},
};

static bool run_kit(ToolCall *call, Error *error) {
    const bool prove = option_given(call->arguments, &prove_option);
    const uint64_t seed = (uint64_t)option_integer(call->arguments, &seed_option);
    Kit kit;
    if (!invent_kit(call->context, seed, prove, &kit, error)) return false;
    context_note(call->context,
                 "these %d cubes build all %s puzzles whose cubes show all four colours, each in "
                 "some repainting",
                 kit.count, with_commas(kit.puzzles).text);
    if (prove)
        context_note(call->context,
                     "no %d cubes build them all, so %d is the minimum; a search of all smaller "
                     "kits took %s steps",
                     kit.count - 1, kit.count, with_commas(kit.nodes).text);
    for (int i = 0; i < kit.count; i++)
        if (!SINK_ROW(call->rows, error, cell_text(cube_label(kit.cubes[i]).text),
                      cell_integer(kit.needed_by[i])))
            return false;
    return true;
}

static const Tool kit_tool = {
    .usage =
        {.name = "cube kit",
         .words = "",
         .summary = "Find few cubes that build every puzzle of cube_puzzles.",
         .details =
             "Those are the puzzles whose cubes each show all four colours, and not the rest of "
             "cube_all_puzzles. The search is seeded, and its result is checked. With --prove it "
             "is followed by one that tries every smaller kit, so that the cubes given "
             "are the fewest possible.",
         .example = {.command = "cube kit"},
         .options = OPTIONS(&seed_option, &prove_option)},
    TOOL_COLUMNS(kit_columns),
    .run = run_kit,
};

const Tool *const cube_tools[] = {&solve_tool,     &identify_tool, &graph_tool,    &new_tool,
                                  &scrambles_tool, &kit_tool,      &coloring_tool, NULL};
