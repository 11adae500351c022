/* The subgraphs are listed by choosing an axis of each cube in turn, and then every two are
 * compared. graph.h has the method. */
#include "ludex/cube/graph.h"

#include "ludex/base/memory.h"

static int color_at(const Assembly *assembly, int cube, int axis, int end) {
    return assembly->cubes[cube].color[axis_face(axis, end)];
}

Walk subgraph_walk(Subgraph subgraph, const Assembly *assembly) {
    Walk walk = {0};
    for (unsigned left = (1U << assembly->size) - 1; left; walk.components++) {
        const int start = __builtin_ctz(left);
        int wanted = color_at(assembly, start, subgraph_axis(subgraph, start), 0);
        /* The colour that one cube turns to the far side, the next must show on the near side. */
        for (unsigned untried = left; untried;) {
            const int cube = __builtin_ctz(untried), axis = subgraph_axis(subgraph, cube);
            const int end = color_at(assembly, cube, axis, 0) != wanted;
            untried &= untried - 1;
            if (color_at(assembly, cube, axis, end) != wanted) continue;
            walk.end[cube] = (uint8_t)end;
            walk.component[cube] = (uint8_t)walk.components;
            wanted = color_at(assembly, cube, axis, !end);
            left &= ~(1U << cube);
            untried = left;
        }
    }
    return walk;
}

/* The degrees of all the colours are kept in one word, four bits each. They start at 5, so that a
 * degree of 3 sets a top bit. With n edges and no degree above 2, every degree is 2. */
typedef struct {
    Graph *graph;
    const Assembly *assembly;
    uint64_t degrees[MAX_CUBES][AXES];
} Search;

static const uint64_t no_degrees = UINT64_C(0x5555555555), too_high = UINT64_C(0x8888888888);

static bool choose_edges(const Search *search, int cube, uint64_t degrees, uint32_t edges,
                         Error *error) {
    Graph *graph = search->graph;
    if (cube == search->assembly->size) {
        if (!grow(&graph->subgraphs, &graph->capacity, graph->count + 1, sizeof(Subgraph), error))
            return false;
        graph->subgraphs[graph->count++] = (Subgraph){.edges = edges};
        return true;
    }
    for (int axis = 0; axis < AXES; axis++) {
        const uint64_t more = degrees + search->degrees[cube][axis];
        if (!(more & too_high) &&
            !choose_edges(search, cube + 1, more, edges | 1U << (AXES * cube + axis), error))
            return false;
    }
    return true;
}

/* Components are counted only for the subgraphs that turn out to be in a solution. */
static int components_of(Subgraph *subgraph, const Assembly *assembly) {
    if (subgraph->components == 0)
        subgraph->components = subgraph_walk(*subgraph, assembly).components;
    return subgraph->components;
}

bool graph_solve(Graph *graph, const Assembly *assembly, Error *error) {
    Search search = {.graph = graph, .assembly = assembly};
    for (int cube = 0; cube < assembly->size; cube++)
        for (int axis = 0; axis < AXES; axis++)
            search.degrees[cube][axis] = (UINT64_C(1) << 4 * color_at(assembly, cube, axis, 0)) +
                                         (UINT64_C(1) << 4 * color_at(assembly, cube, axis, 1));
    graph->count = 0;
    graph->graph_solutions = graph->solutions = 0;
    if (!choose_edges(&search, 0, no_degrees, 0, error)) return false;
    Subgraph *subgraphs = graph->subgraphs;
    const size_t count = graph->count;
    for (size_t a = 0; a < count; a++) {
        const uint32_t edges = subgraphs[a].edges;
        for (size_t b = a + 1; b < count; b++) {
            if (edges & subgraphs[b].edges) continue;
            if (graph->graph_solutions++ == 0) {
                graph->first[0] = a;
                graph->first[1] = b;
            }
            graph->solutions += INT64_C(2) << (components_of(&subgraphs[a], assembly) +
                                               components_of(&subgraphs[b], assembly));
        }
    }
    return true;
}

void graph_free(Graph *graph) {
    free(graph->subgraphs);
    *graph = (Graph){0};
}

Assembly graph_first_solution(const Graph *graph, const Assembly *assembly) {
    const Subgraph upright = graph->subgraphs[graph->first[0]];
    const Subgraph across = graph->subgraphs[graph->first[1]];
    const Walk bottom = subgraph_walk(upright, assembly), front = subgraph_walk(across, assembly);
    Assembly solved = *assembly;
    for (int i = 0; i < assembly->size; i++)
        solved.cubes[i] =
            cube_turned(assembly->cubes[i],
                        rotation_bringing(axis_face(subgraph_axis(upright, i), bottom.end[i]),
                                          axis_face(subgraph_axis(across, i), front.end[i])));
    return solved;
}
