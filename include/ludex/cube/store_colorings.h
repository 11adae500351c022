/* The rows about single cubes: their rotations and their colourings. */
#ifndef LUDEX_CUBE_STORE_COLORINGS_H
#define LUDEX_CUBE_STORE_COLORINGS_H

#include "ludex/cube/cube.h"
#include "ludex/family/family.h"

bool store_colorings(Store *store, Error *error);

/* The key of a cube's row: its six colours as the digits of a number. */
Cell coloring_code(Cube cube);

#endif
