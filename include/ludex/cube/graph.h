/* The pencil-and-paper method for Instant Insanity.
 *
 * Draw a vertex for each colour and an edge for each pair of opposite faces. A subgraph here takes
 * one edge from each cube and gives every vertex degree 2: it is a way to fill two opposite sides
 * of the row. A solution needs two with no edge in common, one for front and back and one for
 * bottom and top. Each component of either is a cycle that can be walked either way, and the two
 * can swap, so such a pair stands for 2 * 2^(components of both) ways to turn the cubes. */
#ifndef LUDEX_CUBE_GRAPH_H
#define LUDEX_CUBE_GRAPH_H

#include "ludex/cube/assembly.h"

typedef struct {
    uint32_t edges; /* bit 3 * cube + axis */
    int components;
} Subgraph;

/* Start from {0}. One Graph may be used for one assembly after another. */
typedef struct {
    Subgraph *subgraphs;
    size_t count, capacity;
    int64_t graph_solutions; /* unordered pairs of subgraphs with no edge in common */
    int64_t solutions;       /* tuples of rotations; at most 24^10 */
    size_t first[2];         /* the first such pair, if there is one */
} Graph;

bool graph_solve(Graph *graph, const Assembly *assembly, Error *error);
void graph_free(Graph *graph);

static inline int subgraph_axis(Subgraph subgraph, int cube) {
    return __builtin_ctz(subgraph.edges >> (AXES * cube));
}

/* A subgraph with its cycles walked one way: each cube shows the face at `end` of its axis on the
 * near side. Flipping the ends of all the cubes of a component walks that one the other way. */
typedef struct {
    uint8_t end[MAX_CUBES], component[MAX_CUBES];
    int components;
} Walk;

Walk subgraph_walk(Subgraph subgraph, const Assembly *assembly);

/* The cubes as turned by the graph's first pair. */
Assembly graph_first_solution(const Graph *graph, const Assembly *assembly);

#endif
