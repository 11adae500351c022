/* The cube verifier's second half. */
#ifndef LUDEX_CUBE_VERIFY_ASSEMBLIES_H
#define LUDEX_CUBE_VERIFY_ASSEMBLIES_H

#include "ludex/cube/turner.h"
#include "ludex/family/family.h"

/* `sizes` has a bit for each number of cubes. */
bool verify_assemblies(Audit *audit, const Turner *turner, uint64_t sizes, Error *error);

#endif
