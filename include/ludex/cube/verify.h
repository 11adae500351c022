/* Checks the stored cubes by other methods than those that made them. */
#ifndef LUDEX_CUBE_VERIFY_H
#define LUDEX_CUBE_VERIFY_H

#include "ludex/base/options.h"
#include "ludex/family/family.h"

bool cube_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
