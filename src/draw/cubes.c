#include "ludex/draw/cubes.h"

#include "ludex/cube/set.h"
#include "ludex/cube/set_words.h"
#include "ludex/cube/turning.h"
#include "ludex/draw/lettering.h"
#include "ludex/draw/plan_length.h"
#include "ludex/draw/plan_net.h"

static const Option solution_option = {
    .name = "solution", .help = "add a page with the solved row, the graph and its two subgraphs"};
static const Option cube_size_option = {.name = "cube-size",
                                        .kind = OPTION_TEXT,
                                        .value = "LENGTH",
                                        .preset = "25mm",
                                        .help = "the edge of a cube"};

/* The digits have the colours that `ludex show` gives them on a terminal. */
static const struct {
    const char *names;
    Color color;
} paints[] = {
    {"0 r red rot rouge rojo", 0xE5484D},
    {"1 g green grün vert verde", 0x3FB66B},
    {"2 y yellow gelb jaune amarillo", 0xFFD93B},
    {"3 b blue blau bleu azul", 0x4A90E2},
    {"4 m magenta", 0xE85BD0},
    {"5 c cyan turquoise", 0x5FDDE5},
    {"6 w white weiß weiss blanc blanco", WHITE},
    {"7 k black schwarz noir negro", INK},
    {"8 o orange naranja", 0xFF9A33},
    {"9 p purple violet lila", 0xAE7BDB},
    {"pink rosa rose", 0xFFB8CF},
    {"brown braun brun marron", 0xB5835A},
    {"grey gray grau gris", 0xB0B0B0},
};

static size_t paint_named(const char *name) {
    size_t paint = 0;
    while (paint < COUNT_OF(paints) && !is_one_of(name, paints[paint].names)) paint++;
    return paint;
}

/* A colour with a known name gets that paint, and the others the paints that are left. */
static Color paint_of(const CubeSet *set, int color) {
    int strangers = 0;
    bool used[COUNT_OF(paints)] = {false};
    for (int other = 0; other < set->color_count; other++) {
        const size_t paint = paint_named(set->colors[other]);
        if (paint < COUNT_OF(paints) && other == color) return paints[paint].color;
        if (paint < COUNT_OF(paints)) used[paint] = true;
        else strangers += strcmp(set->colors[other], set->colors[color]) < 0;
    }
    for (size_t paint = 0; paint < COUNT_OF(paints); paint++)
        if (!used[paint] && strangers-- == 0) return paints[paint].color;
    return WHITE;
}

static void note_strangers(Context *context, const CubeSet *set) {
    Buffer list = {0};
    for (int color = 0; color < set->color_count; color++) {
        if (paint_named(set->colors[color]) < COUNT_OF(paints)) continue;
        buffer_separate(&list, ", ");
        buffer_add_text(&list, set->colors[color]);
    }
    if (list.length > 0)
        context_note(context, "these name no colour that ludex knows, and got spare paints: %s",
                     buffer_text(&list));
    buffer_free(&list);
}

static void draw_swatch(Canvas *canvas, const CubeSet *set, int color, Point centre, double size,
                        bool round) {
    const Color paint = paint_of(set, color);
    if (round) add_circle(canvas->pen, centre, size / 2);
    else add_polygon(canvas->pen, centre, 4, 0, size / 2);
    set_color(canvas->pen, paint);
    cairo_fill_preserve(canvas->pen);
    stroke_with(canvas->pen, INK, 0.25);
    draw_text(canvas, centre,
              (Lettering){.height = 0.42 * size,
                          .anchor = 0.5,
                          .widest = 0.8 * size,
                          .color = paint == INK ? WHITE : INK,
                          .bold = true},
              "%s", set->colors[color]);
}

/* Of the two edges that meet when it is folded, the lower-numbered face's has the tab. */
static void draw_net(Canvas *canvas, const CubeSet *set, int position, Point corner, double size) {
    const Solid *solid = solid_get(SOLID_D6);
    const Net net = net_of(solid);
    const double half = size / 2, tab = 0.22 * size;
    for (int face = 0; face < FACES; face++) {
        const Point centre = {corner.x + net.centre[face].x * half,
                              corner.y + net.centre[face].y * half};
        for (int edge = 0; edge < solid->sides; edge++) {
            if (net_folds_at(solid, face, edge) || solid->neighbour[face][edge] < face) continue;
            const double out = net_angle(solid, &net, face, edge);
            for (int i = 0; i < 4; i++) {
                const bool tip = i == 1 || i == 2;
                const Point at =
                    point_towards(point_towards(centre, out, half + (tip ? tab : 0)),
                                  out + M_PI / 2, (i < 2 ? -1 : 1) * (half - (tip ? tab : 0)));
                cairo_line_to(canvas->pen, at.x, at.y);
            }
            stroke_with(canvas->pen, GREY, 0.25);
        }
        draw_swatch(canvas, set, set->assembly.cubes[position].color[face], centre, size, false);
    }
    if (set->assembly.size > 1)
        draw_text(canvas, (Point){corner.x, corner.y + half / 2},
                  (Lettering){.height = 0.16 * size, .color = GREY}, "cube %d", position + 1);
}

/* `face` is FRONT or BOTTOM for a subgraph, and FACES for the whole graph. */
static void draw_graph(Canvas *canvas, const CubeSet *set, const Assembly *solved, Face face,
                       Point centre) {
    static const char *const titles[] = {[BOTTOM] = "bottom and top",
                                         [FRONT] = "front and back",
                                         [FACES] = "all opposite faces, by cube"};
    const double radius = face == FACES ? 33 : 20;
    int drawn[MAX_CUBES][MAX_CUBES] = {{0}};
    Point vertex[MAX_CUBES];
    for (int i = 0; i < MAX_CUBES; i++)
        vertex[i] = point_towards(centre, M_PI * (2 * i + 1) / solved->size - M_PI / 2, radius);
    for (int edge = 0; edge < AXES * solved->size; edge++) {
        const uint8_t *color = solved->cubes[edge / AXES].color,
                      p = color[axis_face(edge % AXES, 0)], q = color[axis_face(edge % AXES, 1)];
        if (face != FACES && axis_face(edge % AXES, 0) != face) continue;
        /* Edges between the same colours bend to either side in turn, and loops grow. */
        const int low = p < q ? p : q, high = p < q ? q : p, nth = drawn[low][high]++,
                  rank = (nth + 1) / 2;
        const Point a = vertex[low], b = vertex[high];
        Point label = point_towards(a, atan2(a.y - centre.y, a.x - centre.x), 4.5 + 1.5 * nth);
        if (low == high) {
            add_circle(canvas->pen, label, 4.5 + 1.5 * nth);
            label = (Point){2 * label.x - a.x, 2 * label.y - a.y};
        } else {
            const double along = 0.36, bend = 4.5 * rank * (nth % 2 ? 1 : -1),
                         across = atan2(b.y - a.y, b.x - a.x) + M_PI / 2;
            const Point first = point_towards((Point){(2 * a.x + b.x) / 3, (2 * a.y + b.y) / 3},
                                              across, bend),
                        second = point_towards((Point){(a.x + 2 * b.x) / 3, (a.y + 2 * b.y) / 3},
                                               across, bend);
            cairo_move_to(canvas->pen, a.x, a.y);
            cairo_curve_to(canvas->pen, first.x, first.y, second.x, second.y, b.x, b.y);
            label = point_towards((Point){a.x + along * (b.x - a.x), a.y + along * (b.y - a.y)},
                                  across, 3 * along * (1 - along) * bend);
        }
        stroke_with(canvas->pen, edge % AXES == 2 ? GREY : series_color(edge % AXES), 0.45);
        add_circle(canvas->pen, label, 1.4);
        fill_with(canvas->pen, WHITE);
        draw_text(canvas, label, (Lettering){.height = 2.6, .anchor = 0.5}, "%d", edge / AXES + 1);
    }
    for (int color = 0; color < set->color_count; color++)
        draw_swatch(canvas, set, color, vertex[color], 8, true);
    draw_text(canvas, (Point){centre.x, centre.y + radius + 15},
              (Lettering){.height = 3.4, .anchor = 0.5}, "%s", titles[face]);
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
    draw_graph(canvas, set, &solved, FACES, (Point){middle, 148});
    draw_graph(canvas, set, &solved, FRONT, (Point){middle - 52, 230});
    draw_graph(canvas, set, &solved, BOTTOM, (Point){middle + 52, 230});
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
        context_note(context, "these cubes have no solution, so only their nets were drawn; "
                              "'ludex cube solve' may say why");
    }
    graph_free(&graph);
    return ok;
}

static bool draw_cubes(ToolCall *call, Canvas *canvas, Error *error) {
    CubeSet set;
    if (!draw_nets(call, &set, canvas, error)) return false;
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
         .options = OPTIONS(&faces_option, &solution_option, &cube_size_option)},
    .draw = draw_cubes,
    .labels = LABEL_DRAWINGS({"cube_", draw_cube_label}, {"asm_", draw_assembly_label}),
    .illustrates =
        ILLUSTRATIONS({.tool = "cube solve", .ignores = "all", .flag = &solution_option},
                      {.tool = "cube graph", .flag = &solution_option}, {.tool = "cube identify"},
                      {.tool = "cube new", .column = "cube", .ignores = "size seed turns"}),
};
