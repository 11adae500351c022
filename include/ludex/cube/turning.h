/* How far a puzzle lies from solved, in moves. A move is a quarter turn of one cube, and a solution
 * is given as a turn of each cube from how it lies now. */
#ifndef LUDEX_CUBE_TURNING_H
#define LUDEX_CUBE_TURNING_H

#include "ludex/base/context.h"
#include "ludex/cube/graph.h"

enum { MAX_LISTED = 1000000, MAX_MOVES = MAX_TURNS * MAX_CUBES };

typedef struct {
    uint8_t moves;
    uint8_t rotation[MAX_CUBES]; /* each cube's, by its place in cube_rotations() */
} Turning;

#define TURNS_EXPLAINED                                                                            \
    "X brings a cube's left face to the front, Y its top to the right, Z its front to the top; "   \
    "x, y and z turn back"

/* The graph is that of the assembly, and has a solution. The cubes stand in a row, or in a `tower`,
 * which shows left and right instead of bottom and top. */
bool turning_nearest(Context *context, const Assembly *assembly, const Graph *graph, bool tower,
                     Turning *nearest, Error *error);

/* All graph->solutions of them, nearest first, for free(). It refuses more than MAX_LISTED. */
Turning *turnings_all(Context *context, const Assembly *assembly, const Graph *graph, bool tower,
                      Error *error);

/* The moves that take a cube turned by one rotation to the same cube turned by another. */
int moves_between(int from, int to);

/* How many of the 24^n ways for the cubes to lie are each number of moves from the nearest of these
 * solutions, whose order it changes. It refuses past a budget of memory and work. */
bool count_scrambles(Context *context, int size, Turning *solutions, size_t count,
                     int64_t scrambles[MAX_MOVES + 1], Error *error);

enum { ANY_DISTANCE = -1 };

/* A seeded search for a puzzle of 3 or more cubes with one solution, lying `distance` moves from
 * it, or in any unsolved way. Up to five cubes each show every colour; no six such cubes make a
 * puzzle. */
bool invent_puzzle(Context *context, int size, int distance, uint64_t seed, Assembly *puzzle,
                   Error *error);

#endif
