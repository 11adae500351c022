/* A seeded search for a puzzle to build. */
#ifndef LUDEX_CUBE_INVENT_PUZZLE_H
#define LUDEX_CUBE_INVENT_PUZZLE_H

#include "ludex/base/context.h"
#include "ludex/cube/assembly.h"

enum { ANY_DISTANCE = -1 };

/* A puzzle of 3 or more cubes with one solution, lying `distance` moves from it, or anyhow but
 * solved. Up to five cubes each show every colour; no six such cubes make a puzzle. */
bool invent_puzzle(Context *context, int size, int distance, uint64_t seed, Assembly *puzzle,
                   Error *error);

#endif
