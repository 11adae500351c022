/* Nets of cubes, and the solved row or tower with its graphs. */
#include "ludex/draw/pictures.h"

#include "ludex/base/number.h"
#include "ludex/cube/turning.h"
#include "ludex/draw/cube_graph.h"
#include "ludex/draw/die.h"

enum { TITLE_HEIGHT = 5 };

static const Option solution_option = {
    .name = "solution",
    .help = "add a page with the turns, the solved cubes, the graph and its two subgraphs"};
static const Option graph_option = {.name = "graph",
                                    .label = "Graph exercise",
                                    .help = "add a page with the graph, as an exercise"};
static const Option cube_size_option = {.name = "cube-size",
                                        .kind = OPTION_TEXT,
                                        .value = "LENGTH",
                                        .preset = "25mm",
                                        .help = "the edge of a cube"};

static void draw_net(Canvas *canvas, const CubeSet *set, int position, Point corner, double size) {
    Net net = net_of(solid_get(SOLID_D6));
    net.corner = corner;
    net.scale = size / 2;
    for (int face = 0; face < FACES; face++)
        draw_swatch(canvas, set, set->assembly.cubes[position].color[face],
                    net_place(&net, net.centre[face]), size, false);
    draw_cuts_and_folds(canvas->pen, &net);
    if (set->assembly.size > 1)
        draw_text(canvas, moved(corner, 0, size / 4),
                  (Lettering){.height = 0.16 * size, .color = GREY}, "cube %d", position + 1);
}

static void label_sheet(Canvas *canvas, const CubeSet *set, const char *advice) {
    const Assembly *cubes = &set->assembly;
    if (cubes->size > MAX_LABELLED) draw_sheet_label(canvas, "%d cubes%s", cubes->size, advice);
    else draw_sheet_label(canvas, "%s%s", class_label(cubes, false).text, advice);
}

/* A table of each cube's turns and of the faces that it then shows. The cubes run across it if they
 * are a row, and down it if they are a tower. */
static void draw_sides(Canvas *canvas, const CubeSet *set, const Turning *turning, double top) {
    static const Face shown[][VISIBLE_FACES] = {{BOTTOM, FRONT, TOP, BACK},
                                                {FRONT, RIGHT, BACK, LEFT}};
    const double largest = 13, tallest_tower = 60, gap = 2, heading_width = 20, heading_height = 6;
    const bool tower = set->tower;
    const double size = tower ? fmin(largest, tallest_tower / set->assembly.size) : largest;
    const Lettering plain = centred(label_text, INK);
    const Lettering bold = {.height = body_text, .align = CENTRED, .bold = true};
    const Point corner = {TEXT_MARGIN + heading_width / 2, top + gap};
    const Point to_next_cube = tower ? (Point){0, size} : (Point){size, 0};
    const Point to_next_side = tower ? (Point){largest + gap, 0} : (Point){0, size + gap};
    const Point to_turns = tower ? (Point){heading_width, 0} : (Point){0, heading_height};
    const Point to_first_cube =
        tower ? (Point){0, (heading_height + size) / 2} : (Point){heading_width, 0};
    const Point to_first_side = tower ? (Point){heading_width + largest + gap, 0}
                                      : (Point){0, 2 * heading_height + size / 2 - gap};
    draw_text(canvas, stepped(corner, to_turns, 1), plain, "turns");
    for (int side = 0; side < VISIBLE_FACES; side++)
        draw_text(canvas, stepped(stepped(corner, to_first_side, 1), to_next_side, side), plain,
                  "%s", face_names[shown[tower][side]]);
    for (int i = 0; i < set->assembly.size; i++) {
        const Rotation *rotation = &cube_rotations()[turning->rotation[i]];
        const Cube cube = cube_turned(set->assembly.cubes[i], rotation);
        const Point heading = stepped(stepped(corner, to_first_cube, 1), to_next_cube, i);
        const Point first = stepped(heading, to_first_side, 1);
        draw_text(canvas, heading, centred(small_text, INK), "cube %d", i + 1);
        draw_text(canvas, stepped(heading, to_turns, 1), bold, "%s",
                  *rotation->turns ? rotation->turns : "none");
        for (int side = 0; side < VISIBLE_FACES; side++)
            draw_swatch(canvas, set, cube.color[shown[tower][side]],
                        stepped(first, to_next_side, side), size, false);
    }
}

/* Side by side at the foot of the page: those of a solved `row`, or if that is NULL blank ones. */
static void draw_subgraphs(Canvas *canvas, const CubeSet *set, const Assembly *row) {
    const double off_middle = 48, y = 230, radius = 21, caption_y = 264;
    const Point first = {canvas->paper.x / 2 - off_middle, y},
                second = moved(first, 2 * off_middle, 0);
    const Assembly *cubes = row ? row : &set->assembly;
    draw_graph(canvas, set, cubes, row ? GRAPH_FRONT : GRAPH_BLANK, first, radius);
    draw_graph(canvas, set, cubes, row ? GRAPH_BOTTOM : GRAPH_BLANK, second, radius);
    draw_text(canvas, (Point){first.x, caption_y}, centred(label_text, row ? axis_color(1) : INK),
              "subgraph 1: from front to back");
    draw_text(canvas, (Point){second.x, caption_y}, centred(label_text, row ? axis_color(0) : INK),
              "subgraph 2: from %s", set->tower ? "left to right" : "bottom to top");
}

static void draw_solved(Canvas *canvas, const CubeSet *set, const Turning *turning) {
    static const char how[] =
        "From how the cubes lay when you gave them, make each one's quarter turns, "
        "read from left to right. " TURNS_EXPLAINED ".";
    const double y = 156, radius = 28, caption_y = 197, middle = canvas->paper.x / 2;
    /* A tower has the graphs of the row that it makes when laid down. */
    Assembly row = set->assembly;
    for (int i = 0; i < row.size; i++) {
        row.cubes[i] = cube_turned(row.cubes[i], &cube_rotations()[turning->rotation[i]]);
        if (set->tower) row.cubes[i] = cube_turned(row.cubes[i], tower_to_row());
    }
    const char *title = set->tower ? "The solved tower" : "The solved row";
    draw_sides(canvas, set, turning, start_titled_page(canvas, TITLE_HEIGHT, title, how));
    draw_graph(canvas, set, &row, GRAPH_SOLVED, (Point){middle, y}, radius);
    draw_text(canvas, (Point){middle, caption_y}, centred(label_text, INK),
              "all opposite faces, by cube: the two subgraphs in colour, the hidden pairs in grey");
    draw_subgraphs(canvas, set, &row);
    label_sheet(canvas, set, "");
}

static void draw_unsolved(Canvas *canvas, const CubeSet *set) {
    g_autofree char *task = g_strdup_printf(
        "The goal is to %s so that each of the four long sides shows every colour once. Below, "
        "each edge joins the colours of two opposite faces, and has the number of its cube. Find "
        "two subgraphs with no edge in common, and draw them on the blank vertices. Each has one "
        "edge of every cube, and touches every colour twice; a loop counts as twice. Then give the "
        "edges arrows, one into each colour and one out, and turn the cubes as the arrows say.",
        set->tower ? "stack the cubes" : "put the cubes in a row");
    const double y = 128, radius = 46;
    start_titled_page(canvas, TITLE_HEIGHT, "The graph of opposite faces", task);
    draw_graph(canvas, set, &set->assembly, GRAPH_PLAIN, (Point){canvas->paper.x / 2, y}, radius);
    draw_subgraphs(canvas, set, NULL);
    label_sheet(canvas, set, "");
}

/* Reads the call's cubes into `set`, and draws their nets. */
static bool draw_nets(ToolCall *call, CubeSet *set, Canvas *canvas, Error *error) {
    Tiling tiling;
    double size = 0;
    if (!set_read(call, set, error) ||
        !option_length(call->arguments, &cube_size_option, 10, 60, &size, error))
        return false;
    const double tab_room = 0.3 * size; /* all round a net, which is 3 faces by 4 */
    const Point cell = {3.6 * size, 4.6 * size}, paper = canvas->paper;
    /* A preview has them all on one page, in two rows. */
    const int columns = (set->assembly.size + 1) / 2;
    if (canvas->preview)
        canvas->paper = (Point){columns * cell.x + 2 * MARGIN, 2 * cell.y + 2 * MARGIN};
    const bool fits = tiling_of(canvas, cell, &tiling, error);
    for (int i = 0; fits && i < set->assembly.size; i++) {
        draw_net(canvas, set, i, moved(tiling_place(canvas, &tiling, i), tab_room, tab_room), size);
        if (i % tiling.per_page == 0) label_sheet(canvas, set, "; " HOW_TO_FOLD);
    }
    canvas->paper = paper;
    note_unknown_colors(call->context, set);
    return fits;
}

/* Adds the page of the nearest solution, or notes that there is none. If the user `asked` for it,
 * having none is the answer no. */
static bool draw_solution(Context *context, const CubeSet *set, Canvas *canvas, bool asked,
                          Error *error) {
    AUTO(graph_free) Graph graph = {0};
    if (!graph_solve(&graph, &set->assembly, error)) return false;
    if (graph.solutions == 0) {
        context_note(context, "these cubes have no solution, so none was drawn; "
                              "'ludex cube solve' may say why");
        context->answer_is_no |= asked;
        return true;
    }
    Turning nearest;
    if (!turning_nearest(context, &set->assembly, &graph, set->tower, &nearest, error))
        return false;
    draw_solved(canvas, set, &nearest);
    return true;
}

static bool draw_cubes(ToolCall *call, Canvas *canvas, Error *error) {
    CubeSet set;
    if (!draw_nets(call, &set, canvas, error)) return false;
    if (!first_given(call->arguments, OPTIONS(&graph_option, &solution_option)))
        tool_note_unused(call, &tower_option, "--graph or --solution");
    if (option_given(call->arguments, &graph_option)) draw_unsolved(canvas, &set);
    if (!option_given(call->arguments, &solution_option)) return true;
    return draw_solution(call->context, &set, canvas, true, error);
}

static bool draw_assembly_label(ToolCall *call, Canvas *canvas, Error *error) {
    CubeSet set;
    return draw_nets(call, &set, canvas, error) &&
           draw_solution(call->context, &set, canvas, false, error);
}

static bool draw_cube_label(ToolCall *call, Canvas *canvas, Error *error) {
    const char *label = call->arguments->words[0];
    CubeSet set = {0};
    if (!face_order_parse(faces_option.preset, &set.order, error) ||
        !set_add_text(&set, span_of(label), false, error))
        return false;
    const Point page = {95, 128};
    const double size = 25;
    canvas_new_page(canvas, page);
    draw_net(canvas, &set, 0, (Point){MARGIN, MARGIN}, size);
    draw_sheet_label(canvas, "%s; " HOW_TO_FOLD, label);
    return true;
}

const Picture cubes_picture = {
    .usage = {.name = "draw cubes",
              .words = "CUBES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Nets of cubes to cut and fold, with tabs for glue.",
              .details = CUBES_DETAILS " Fold with the colours outside.",
              .example = EXAMPLE("draw cubes", WORD("BRRRGY"), WORD("RGYGBB"), WORD("RBGRYY"),
                                 WORD("GBRYGY"), FLAG("faces", "ULFRBD"), SWITCH("solution"),
                                 FLAG("o", "cubes.pdf")),
              .options = OPTIONS(&faces_option, &graph_option, &solution_option, &cube_size_option,
                                 &tower_option)},
    .draw = draw_cubes,
    .labels = LABEL_DRAWINGS({"cube_", draw_cube_label}, {"asm_", draw_assembly_label}),
};
