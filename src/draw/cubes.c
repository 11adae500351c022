#include "ludex/draw/cubes.h"

#include "ludex/base/number.h"
#include "ludex/cube/set.h"
#include "ludex/cube/turning.h"
#include "ludex/draw/cube_graph.h"
#include "ludex/draw/lettering.h"
#include "ludex/draw/net.h"
#include "ludex/draw/paints.h"
#include "ludex/draw/plan_net.h"

static const Option solution_option = {
    .name = "solution", .help = "add a page with the solved row, the graph and its two subgraphs"};
static const Option graph_option = {.name = "graph",
                                    .help = "add a page with the graph, but not its answer"};
static const Option cube_size_option = {.name = "cube-size",
                                        .kind = OPTION_TEXT,
                                        .value = "LENGTH",
                                        .preset = "25mm",
                                        .help = "the edge of a cube"};

static void draw_net(Canvas *canvas, const CubeSet *set, int position, Point corner, double size) {
    const Solid *solid = solid_get(SOLID_D6);
    const PlacedNet placed = {solid, net_of(solid), corner, size / 2};
    draw_tabs(canvas->pen, &placed);
    for (int face = 0; face < FACES; face++)
        draw_swatch(canvas, set, set->assembly.cubes[position].color[face],
                    net_place(&placed, placed.net.centre[face]), size, false);
    if (set->assembly.size > 1)
        draw_text(canvas, (Point){corner.x, corner.y + size / 4},
                  (Lettering){.height = 0.16 * size, .color = GREY}, "cube %d", position + 1);
}

static void draw_solved(Canvas *canvas, const CubeSet *set, const Turning *turning) {
    const double size = 15, left = 35, top = 38;
    Assembly solved = set->assembly;
    canvas_new_page(canvas, canvas->paper);
    draw_text(canvas, (Point){MARGIN + 5, 18}, (Lettering){.height = 5, .bold = true},
              "The solved row");
    for (int i = 0; i < solved.size; i++) {
        const Rotation *rotation = &cube_rotations()[turning->rotation[i]];
        const double x = left + (i + 0.5) * size;
        solved.cubes[i] = cube_turned(solved.cubes[i], rotation);
        draw_text(canvas, (Point){x, top - 11}, (Lettering){.height = 3.2, .anchor = 0.5},
                  "cube %d", i + 1);
        for (int face = 0; face < VISIBLE_FACES; face++) {
            draw_swatch(canvas, set, solved.cubes[i].color[face],
                        (Point){x, top + face * (size + 2)}, size, false);
            if (i == 0)
                draw_text(canvas, (Point){left - 3, top + face * (size + 2)},
                          (Lettering){.height = 3.4, .anchor = 1}, "%s", face_names[face]);
        }
    }
    const double middle = canvas->paper.x / 2;
    const Lettering title = {.height = 3.4, .anchor = 0.5};
    draw_graph(canvas, set, &solved, GRAPH_SOLVED, (Point){middle, 146}, 33);
    draw_text(canvas, (Point){middle, 192}, title, "all opposite faces, by cube");
    draw_graph(canvas, set, &solved, GRAPH_FRONT, (Point){middle - 52, 228}, 21);
    draw_text(canvas, (Point){middle - 52, 265}, title, "from front to back");
    draw_graph(canvas, set, &solved, GRAPH_BOTTOM, (Point){middle + 52, 228}, 21);
    draw_text(canvas, (Point){middle + 52, 265}, title, "from bottom to top");
}

static void draw_unsolved(Canvas *canvas, const CubeSet *set) {
    static const char task[] =
        "Each edge joins the colours of two opposite faces, and has the "
        "number of its cube. To solve the cubes, "
        "find two sets of edges with none in common. Each set has one edge "
        "of every cube, and touches every colour twice; a loop counts as twice.";
    canvas_new_page(canvas, canvas->paper);
    draw_text(canvas, (Point){MARGIN + 5, 18}, (Lettering){.height = 5, .bold = true},
              "The graph of opposite faces");
    draw_paragraph(canvas, (Point){MARGIN + 5, 24}, 3.6, canvas->paper.x - 2 * MARGIN - 10, task);
    draw_graph(canvas, set, &set->assembly, GRAPH_PLAIN, (Point){canvas->paper.x / 2, 140}, 60);
}

/* Reads the call's cubes into `set`, and draws their nets. */
static bool draw_nets(ToolCall *call, CubeSet *set, Canvas *canvas, Error *error) {
    Tiling tiling;
    double size = 0;
    if (!set_read(call, set, error) ||
        !option_length(call->arguments, &cube_size_option, 10, 60, &size, error))
        return false;
    const Point cell = {3.6 * size, 4.6 * size}, paper = canvas->paper;
    /* A preview has them all on one page, in two rows. */
    const int columns = (set->assembly.size + 1) / 2;
    if (canvas->preview)
        canvas->paper = (Point){columns * cell.x + 2 * MARGIN, 2 * cell.y + 2 * MARGIN};
    const bool ok = tiling_of(canvas, cell, &tiling, error);
    for (int i = 0; ok && i < set->assembly.size; i++) {
        const Point corner = tiling_place(canvas, &tiling, i);
        draw_net(canvas, set, i, (Point){corner.x + 0.3 * size, corner.y + 0.3 * size}, size);
    }
    canvas->paper = paper;
    note_strangers(call->context, set);
    return ok;
}

/* Adds the page of the nearest solution, or notes that there is none. */
static bool draw_solution(Context *context, const CubeSet *set, Canvas *canvas, bool *solvable,
                          Error *error) {
    Graph graph = {0};
    bool ok = graph_solve(&graph, &set->assembly, error);
    *solvable = graph.solutions > 0;
    if (ok && *solvable) {
        Turning nearest;
        ok = turning_nearest(context, &set->assembly, &graph, &nearest, error);
        if (ok) draw_solved(canvas, set, &nearest);
    } else if (ok) {
        context_note(context, "these cubes have no solution, so none was drawn; "
                              "'ludex cube solve' may say why");
    }
    graph_free(&graph);
    return ok;
}

static bool draw_cubes(ToolCall *call, Canvas *canvas, Error *error) {
    CubeSet set;
    if (!draw_nets(call, &set, canvas, error)) return false;
    if (option_given(call->arguments, &graph_option)) draw_unsolved(canvas, &set);
    if (!option_given(call->arguments, &solution_option)) return true;
    bool solvable = false;
    if (!draw_solution(call->context, &set, canvas, &solvable, error)) return false;
    call->context->answer_is_no |= !solvable;
    return true;
}

/* A label asks no question, so having no solution is not the answer no. */
static bool draw_assembly_label(ToolCall *call, Canvas *canvas, Error *error) {
    CubeSet set;
    bool solvable = false;
    return draw_nets(call, &set, canvas, error) &&
           draw_solution(call->context, &set, canvas, &solvable, error);
}

static bool draw_cube_label(ToolCall *call, Canvas *canvas, Error *error) {
    const char *label = call->arguments->words[0];
    CubeSet set = {0};
    if (!face_order_parse(faces_option.preset, &set.order, error) ||
        !set_add_text(&set, span_of(label), false, error))
        return false;
    canvas_new_page(canvas, (Point){95, 128});
    draw_net(canvas, &set, 0, (Point){10, 10}, 25);
    if (!canvas->preview)
        draw_text(canvas, (Point){47.5, 122}, (Lettering){.height = 4, .anchor = 0.5}, "%s", label);
    return true;
}

const Picture cubes_picture = {
    .usage =
        {.name = "draw cubes",
         .words = "CUBES",
         .least_words = 1,
         .most_words = SIZE_MAX,
         .summary = "Nets of cubes to cut and fold, with tabs for glue.",
         .details = "CUBES are as for 'ludex cube solve'. Fold with the colours outside.",
         .example =
             "ludex draw cubes BRRRGY RGYGBB RBGRYY GBRYGY --faces ULFRBD --solution -o cubes.pdf",
         .options = OPTIONS(&faces_option, &graph_option, &solution_option, &cube_size_option)},
    .draw = draw_cubes,
    .labels = LABEL_DRAWINGS({"cube_", draw_cube_label}, {"asm_", draw_assembly_label}),
    .illustrates =
        ILLUSTRATIONS({.tool = "cube solve", .ignores = "all", .flag = &solution_option},
                      {.tool = "cube graph", .flag = &graph_option}, {.tool = "cube identify"},
                      {.tool = "cube new", .column = "cube", .ignores = "size seed turns"}),
};
