/* The rows about assemblies. */
#ifndef LUDEX_CUBE_STORE_ASSEMBLIES_H
#define LUDEX_CUBE_STORE_ASSEMBLIES_H

#include "ludex/family/family.h"

/* `sizes` has a bit for each number of cubes. */
bool store_assemblies(Context *context, uint64_t sizes, Store *store, Error *error);

#endif
