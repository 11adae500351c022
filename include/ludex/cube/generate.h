/* Makes the stored rows of the cube family. */
#ifndef LUDEX_CUBE_GENERATE_H
#define LUDEX_CUBE_GENERATE_H

#include "ludex/family/family.h"

extern const Option sizes_option;

bool plan_cubes(const Arguments *arguments, Plan *plan, Error *error);
bool generate_cubes(Context *context, const Arguments *arguments, Store *store, Error *error);

#endif
