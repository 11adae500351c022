/* Solved rows are drawn at random until one has no other solution. It is then scrambled, and if a
 * distance is wanted, single cubes are turned at random, keeping the turns that bring it no farther
 * from that distance. */
#include "ludex/cube/turning.h"

#include "ludex/base/random.h"
#include "ludex/cube/palette.h"

#include <stdlib.h>

/* One bad turn in DETOUR_ODDS is kept, to leave a dead end. */
enum { MOST_STEPS = 200000, DETOUR_ODDS = 50 };

/* Each of the row's two subgraphs is one cycle, as it must be if the solution is the only one. */
static Assembly random_solved_row(Random *random, int size) {
    Assembly row = {.size = size};
    for (int axis = 0; axis < 2; axis++) {
        int colors[MAX_CUBES], cubes[MAX_CUBES];
        random_order(random, colors, size);
        random_order(random, cubes, size);
        for (int i = 0; i < 2 * size; i++)
            row.cubes[cubes[i / 2]].color[axis_face(axis, i % 2)] =
                (uint8_t)colors[(i / 2 + i % 2) % size];
    }
    for (int i = 0; i < 2 * size; i++)
        row.cubes[i / 2].color[LEFT + i % 2] = (uint8_t)random_below(random, size);
    return row;
}

/* The solutions are the eight rotations that keep a solved row, each done to every cube. */
static int distance_of(const int *lies, int size) {
    int least = MAX_MOVES;
    for (int solved = 0; solved < ROTATIONS; solved++) {
        if (!cube_rotations()[solved].keeps_solution) continue;
        int moves = 0;
        for (int i = 0; i < size; i++) moves += moves_between(lies[i], solved);
        if (moves < least) least = moves;
    }
    return least;
}

static bool scramble(Random *random, int wanted, Assembly *row, Error *error) {
    int lies[MAX_CUBES] = {0}, distance = 0, farthest = 0;
    while (distance == 0) {
        for (int i = 0; i < row->size; i++) lies[i] = random_below(random, ROTATIONS);
        farthest = distance = distance_of(lies, row->size);
    }
    for (int step = 0; wanted != ANY_DISTANCE && distance != wanted; step++) {
        if (step == MOST_STEPS)
            return FAIL(error,
                        "--turns: no way was found for %d cubes to lie %d quarter turns from "
                        "solved; the farthest was %d",
                        row->size, wanted, farthest);
        const int cube = random_below(random, row->size), before = lies[cube];
        lies[cube] = random_below(random, ROTATIONS);
        const int now = distance_of(lies, row->size);
        if (abs(now - wanted) <= abs(distance - wanted) || random_below(random, DETOUR_ODDS) == 0)
            distance = now;
        else lies[cube] = before;
        if (now > farthest) farthest = now;
    }
    for (int i = 0; i < row->size; i++)
        row->cubes[i] = cube_turned(row->cubes[i], &cube_rotations()[lies[i]]);
    return true;
}

bool invent_puzzle(Context *context, int size, int distance, uint64_t seed, Assembly *puzzle,
                   Error *error) {
    const int colors = size < FACES ? size : VISIBLE_FACES;
    Random random = random_start(seed, 0);
    AUTO(graph_free) Graph graph = {0};
    while (graph.solutions != ONE_SOLUTION) {
        if (!context_continue(context, error)) return false;
        *puzzle = random_solved_row(&random, size);
        if (fewest_colors(puzzle) >= colors && !graph_solve(&graph, puzzle, error)) return false;
    }
    return scramble(&random, distance, puzzle, error);
}
