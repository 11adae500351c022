/* Each pair of subgraphs with no edge in common says which axis of each cube stands upright and
 * which runs front to back. What is left to choose is a direction for each cycle. The search tries
 * those a cube at a time, and gives up when the moves so far and the fewest still needed cannot
 * beat the best in hand. */
#include "ludex/cube/turning.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"

/* One ordered pair of subgraphs: the first fills bottom and top, or a tower's left and right; the
 * second front and back. */
typedef struct {
    const Assembly *assembly;
    bool tower;
    Subgraph subgraphs[2];
    Walk walks[2];
    int ahead[MAX_CUBES + 1]; /* the fewest moves that the cubes from here on could need */
    Turning turning;
    Turning *found;
    size_t count;
    bool keeps_all;
    int bar; /* a solution must have fewer moves than this */
} Search;

/* Which components have been given a direction, and which of those are reversed. */
typedef struct {
    unsigned decided, reversed;
} Directions;

/* False if the component has the other direction already. */
static bool set_direction(Directions *directions, int component, int reversed) {
    if (directions->decided >> component & 1)
        return (int)(directions->reversed >> component & 1) == reversed;
    directions->decided |= 1U << component;
    directions->reversed |= (unsigned)reversed << component;
    return true;
}

static void turn_from(Search *search, int cube, int moves, Directions upright, Directions across) {
    if (moves + search->ahead[cube] >= search->bar) return;
    if (cube == search->assembly->size) {
        search->turning.moves = (uint8_t)moves;
        search->found[search->keeps_all ? search->count++ : 0] = search->turning;
        if (!search->keeps_all) search->bar = moves;
        return;
    }
    for (int ends = 0; ends < 4; ends++) {
        Directions first = upright, second = across;
        const Walk *walks = search->walks;
        if (!set_direction(&first, walks[0].component[cube], walks[0].end[cube] ^ (ends & 1)) ||
            !set_direction(&second, walks[1].component[cube], walks[1].end[cube] ^ (ends >> 1)))
            continue;
        const Rotation *rotation =
            rotation_bringing(axis_face(subgraph_axis(search->subgraphs[0], cube), ends & 1),
                              axis_face(subgraph_axis(search->subgraphs[1], cube), ends >> 1));
        /* In a tower that face belongs on the left, so the one on its right goes underneath. */
        if (search->tower)
            rotation = rotation_bringing(rotation->from[RIGHT], rotation->from[FRONT]);
        search->turning.rotation[cube] = (uint8_t)(rotation - cube_rotations());
        turn_from(search, cube + 1, moves + rotation->quarter_turns, first, second);
    }
}

static void try_pair(Search *search) {
    const int home = search->tower ? 2 : 0; /* the axis that the first subgraph fills */
    /* A quarter turn swaps two axes, so it takes one move for each swap that the axes need. */
    for (int cube = search->assembly->size - 1; cube >= 0; cube--) {
        const int upright = subgraph_axis(search->subgraphs[0], cube),
                  across = subgraph_axis(search->subgraphs[1], cube);
        const int displaced = (upright != home) + (across != 1) + (upright + across != home + 1);
        search->ahead[cube] = search->ahead[cube + 1] + (displaced ? displaced - 1 : 0);
    }
    if (search->ahead[0] >= search->bar) return;
    for (int i = 0; i < 2; i++)
        search->walks[i] = subgraph_walk(search->subgraphs[i], search->assembly);
    turn_from(search, 0, 0, (Directions){0}, (Directions){0});
}

static bool try_pairs(Context *context, const Graph *graph, Search *search, Error *error) {
    /* Each cube's axis that the first subgraph fills. To bring another there takes a move. */
    const uint32_t first_axes = search->tower ? UINT32_C(04444444444) : UINT32_C(01111111111);
    search->bar = MAX_MOVES + 1;
    for (size_t a = 0; a < graph->count; a++) {
        search->subgraphs[0] = graph->subgraphs[a];
        if (__builtin_popcount(search->subgraphs[0].edges & ~first_axes) >= search->bar) continue;
        for (size_t b = 0; b < graph->count; b++) {
            search->subgraphs[1] = graph->subgraphs[b];
            if (!(search->subgraphs[0].edges & search->subgraphs[1].edges)) try_pair(search);
        }
        if (!context_progress(context, "turning the cubes", (double)a / (double)graph->count,
                              error))
            return false;
    }
    return true;
}

bool turning_nearest(Context *context, const Assembly *assembly, const Graph *graph, bool tower,
                     Turning *nearest, Error *error) {
    Search search = {.assembly = assembly, .tower = tower, .found = nearest};
    return try_pairs(context, graph, &search, error);
}

static int compare_turnings(const void *a, const void *b) { return memcmp(a, b, sizeof(Turning)); }

Turning *turnings_all(Context *context, const Assembly *assembly, const Graph *graph, bool tower,
                      Error *error) {
    if (graph->solutions > MAX_LISTED) {
        error_set(error,
                  "these cubes have %s solutions, and that takes a list of them all, of at most %s",
                  with_commas(graph->solutions).text, with_commas(MAX_LISTED).text);
        return NULL;
    }
    Search search = {.assembly = assembly,
                     .tower = tower,
                     .keeps_all = true,
                     .found = allocate((size_t)graph->solutions, sizeof(Turning), error)};
    if (!search.found || !try_pairs(context, graph, &search, error)) {
        free(search.found);
        return NULL;
    }
    qsort(search.found, search.count, sizeof(Turning), compare_turnings);
    return search.found;
}

int moves_between(int from, int to) {
    const Rotation *rotations = cube_rotations();
    uint8_t now_at[FACES];
    for (int face = 0; face < FACES; face++) now_at[rotations[from].from[face]] = (uint8_t)face;
    return rotation_bringing(now_at[rotations[to].from[BOTTOM]], now_at[rotations[to].from[FRONT]])
        ->quarter_turns;
}
