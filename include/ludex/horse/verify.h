/* Checks the stored boards by other methods than those that made them. */
#ifndef LUDEX_HORSE_VERIFY_H
#define LUDEX_HORSE_VERIFY_H

#include "ludex/base/options.h"
#include "ludex/family/family.h"

bool horse_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
