/* The rows about single cubes: their rotations and their colourings. */
#ifndef LUDEX_CUBE_STORE_COLORINGS_H
#define LUDEX_CUBE_STORE_COLORINGS_H

#include "ludex/cube/cube.h"
#include "ludex/family/family.h"

bool store_colorings(Store *store, Error *error);

#endif
