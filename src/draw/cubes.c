/* Nets of cubes, and the solved row with its graphs. */
#include "ludex/draw/pictures.h"

#include "ludex/base/number.h"
#include "ludex/cube/turning.h"
#include "ludex/draw/cube_graph.h"
#include "ludex/draw/die.h"

enum { TITLE_HEIGHT = 5 };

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
    Net net = net_of(solid_get(SOLID_D6));
    net.corner = corner;
    net.scale = size / 2;
    draw_tabs(canvas->pen, &net);
    for (int face = 0; face < FACES; face++)
        draw_swatch(canvas, set, set->assembly.cubes[position].color[face],
                    net_place(&net, net.centre[face]), size, false);
    if (set->assembly.size > 1)
        draw_text(canvas, moved(corner, 0, size / 4),
                  (Lettering){.height = 0.16 * size, .color = GREY}, "cube %d", position + 1);
}

static void draw_row(Canvas *canvas, const CubeSet *set, const Assembly *row) {
    const double size = 15, pitch = 17, left = 35, top = 38, numbers_y = 27, names_right = 32;
    const Lettering name = {.height = label_text, .align = FLUSH_RIGHT};
    for (int i = 0; i < row->size; i++) {
        const double x = left + (i + 0.5) * size;
        draw_text(canvas, (Point){x, numbers_y}, centred(3.2, INK), "cube %d", i + 1);
        for (int face = 0; face < VISIBLE_FACES; face++) {
            const double y = top + face * pitch;
            draw_swatch(canvas, set, row->cubes[i].color[face], (Point){x, y}, size, false);
            if (i == 0) draw_text(canvas, (Point){names_right, y}, name, "%s", face_names[face]);
        }
    }
}

static void draw_solved(Canvas *canvas, const CubeSet *set, const Turning *turning) {
    static const struct {
        GraphPart part;
        double off_middle, y, radius, caption_y;
        const char *caption;
    } graphs[] = {{GRAPH_SOLVED, 0, 146, 33, 192, "all opposite faces, by cube"},
                  {GRAPH_FRONT, -52, 228, 21, 265, "from front to back"},
                  {GRAPH_BOTTOM, 52, 228, 21, 265, "from bottom to top"}};
    Assembly solved = set->assembly;
    for (int i = 0; i < solved.size; i++)
        solved.cubes[i] = cube_turned(solved.cubes[i], &cube_rotations()[turning->rotation[i]]);
    start_titled_page(canvas, TITLE_HEIGHT, "The solved row", NULL);
    draw_row(canvas, set, &solved);
    for (size_t i = 0; i < COUNT_OF(graphs); i++) {
        const double x = canvas->paper.x / 2 + graphs[i].off_middle;
        draw_graph(canvas, set, &solved, graphs[i].part, (Point){x, graphs[i].y}, graphs[i].radius);
        draw_text(canvas, (Point){x, graphs[i].caption_y}, centred(label_text, INK), "%s",
                  graphs[i].caption);
    }
}

static void draw_unsolved(Canvas *canvas, const CubeSet *set) {
    static const char task[] =
        "Each edge joins the colours of two opposite faces, and has the number of its cube. To "
        "solve the cubes, find two sets of edges with none in common. Each set has one edge of "
        "every cube, and touches every colour twice; a loop counts as twice.";
    const double y = 140, radius = 60;
    start_titled_page(canvas, TITLE_HEIGHT, "The graph of opposite faces", task);
    draw_graph(canvas, set, &set->assembly, GRAPH_PLAIN, (Point){canvas->paper.x / 2, y}, radius);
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
    for (int i = 0; fits && i < set->assembly.size; i++)
        draw_net(canvas, set, i, moved(tiling_place(canvas, &tiling, i), tab_room, tab_room), size);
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
    if (!turning_nearest(context, &set->assembly, &graph, &nearest, error)) return false;
    draw_solved(canvas, set, &nearest);
    return true;
}

static bool draw_cubes(ToolCall *call, Canvas *canvas, Error *error) {
    CubeSet set;
    if (!draw_nets(call, &set, canvas, error)) return false;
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
    const Point page = {95, 128}, caption = {page.x / 2, 122};
    const double size = 25;
    canvas_new_page(canvas, page);
    draw_net(canvas, &set, 0, (Point){MARGIN, MARGIN}, size);
    if (!canvas->preview) draw_text(canvas, caption, centred(4, INK), "%s", label);
    return true;
}

const Picture cubes_picture = {
    .usage = {.name = "draw cubes",
              .words = "CUBES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Nets of cubes to cut and fold, with tabs for glue.",
              .details = "CUBES are as for 'ludex cube solve'. Fold with the colours outside.",
              .example = EXAMPLE("draw cubes", WORD("BRRRGY"), WORD("RGYGBB"), WORD("RBGRYY"),
                                 WORD("GBRYGY"), FLAG("faces", "ULFRBD"), SWITCH("solution"),
                                 FLAG("o", "cubes.pdf")),
              .options =
                  OPTIONS(&faces_option, &graph_option, &solution_option, &cube_size_option)},
    .draw = draw_cubes,
    .labels = LABEL_DRAWINGS({"cube_", draw_cube_label}, {"asm_", draw_assembly_label}),
    .illustrates =
        ILLUSTRATIONS({.tool = "cube solve", .ignores = "all", .flag = &solution_option},
                      {.tool = "cube graph", .flag = &graph_option}, {.tool = "cube identify"},
                      {.tool = "cube new", .column = "cube", .ignores = "size seed turns"}),
};
