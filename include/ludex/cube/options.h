/* What the generator is asked for, and the verifier expects. */
#ifndef LUDEX_CUBE_OPTIONS_H
#define LUDEX_CUBE_OPTIONS_H

#include "ludex/base/options.h"

extern const Option sizes_option;

#endif
