/* Cubes: colourings up to rotation, and the Instant Insanity assemblies made from them. */
#ifndef LUDEX_CUBE_FAMILY_H
#define LUDEX_CUBE_FAMILY_H

#include "ludex/family/family.h"

extern const Family cube_family;
extern const Tool *const cube_tools[];
extern const Option sizes_option;

/* The two halves of the generator. `sizes` has a bit for each number of cubes. */
bool store_colorings(Store *store, Error *error);
bool store_assemblies(Context *context, uint64_t sizes, Store *store, Error *error);

bool cube_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
