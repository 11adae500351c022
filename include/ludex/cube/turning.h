/* Solutions as turns of the cubes from how they lie now. A move is a quarter turn of one cube. */
#ifndef LUDEX_CUBE_TURNING_H
#define LUDEX_CUBE_TURNING_H

#include "ludex/base/context.h"
#include "ludex/cube/graph.h"

enum { MAX_LISTED = 1000000, MAX_MOVES = MAX_TURNS * MAX_CUBES };

typedef struct {
    uint8_t moves;
    uint8_t rotation[MAX_CUBES]; /* each cube's, by its place in cube_rotations() */
} Turning;

/* The graph is that of the assembly, and has a solution. */
bool turning_nearest(Context *context, const Assembly *assembly, const Graph *graph,
                     Turning *nearest, Error *error);

/* All graph->solutions of them, nearest first, for free(). It refuses more than MAX_LISTED. */
Turning *turnings_all(Context *context, const Assembly *assembly, const Graph *graph, Error *error);

/* The moves that take a cube turned by one rotation to the same cube turned by another. */
int moves_between(int from, int to);

#endif
