/* Checks the stored dice by other methods than those that made them. */
#ifndef LUDEX_DICE_VERIFY_H
#define LUDEX_DICE_VERIFY_H

#include "ludex/base/options.h"
#include "ludex/family/family.h"

bool dice_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
