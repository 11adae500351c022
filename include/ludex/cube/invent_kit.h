/* A seeded search for a kit of cubes to build. */
#ifndef LUDEX_CUBE_INVENT_KIT_H
#define LUDEX_CUBE_INVENT_KIT_H

#include "ludex/base/context.h"
#include "ludex/cube/palette.h"

typedef struct {
    int count;
    Cube cubes[MAX_PALETTE];
    int needed_by[MAX_PALETTE]; /* how many puzzles could not be built without it */
    int puzzles;
    int64_t nodes; /* the size of the search that found no smaller kit */
} Kit;

/* Few cubes from which every four-cube puzzle can be built after repainting. It is checked.
 * With `prove`, an exhaustive search makes sure that they are the fewest. */
bool invent_kit(Context *context, uint64_t seed, bool prove, Kit *kit, Error *error);

#endif
