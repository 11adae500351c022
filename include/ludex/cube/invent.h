/* Seeded searches for things to build. */
#ifndef LUDEX_CUBE_INVENT_H
#define LUDEX_CUBE_INVENT_H

#include "ludex/base/context.h"
#include "ludex/cube/palette.h"

enum { ANY_DISTANCE = -1 };

/* A puzzle of 3 or more cubes with one solution, lying `distance` moves from it, or anyhow but
 * solved. Up to five cubes each show every colour; no six such cubes make a puzzle. */
bool invent_puzzle(Context *context, int size, int distance, uint64_t seed, Assembly *puzzle,
                   Error *error);

typedef struct {
    int count;
    Cube cubes[MAX_PALETTE];
    int needed_by[MAX_PALETTE]; /* how many puzzles could not be built without it */
    int puzzles;
} Kit;

/* Few cubes from which every four-cube puzzle can be built after repainting. It is checked. */
bool invent_kit(Context *context, uint64_t seed, Kit *kit, Error *error);

#endif
