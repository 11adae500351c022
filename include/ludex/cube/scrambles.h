/* How far from solved a puzzle can lie. */
#ifndef LUDEX_CUBE_SCRAMBLES_H
#define LUDEX_CUBE_SCRAMBLES_H

#include "ludex/cube/turning.h"

/* How many of the 24^n ways for the cubes to lie are each number of moves from the nearest of these
 * solutions, whose order it changes. It refuses past a budget of memory and work. */
bool count_scrambles(Context *context, int size, Turning *solutions, size_t count,
                     int64_t scrambles[MAX_MOVES + 1], Error *error);

#endif
