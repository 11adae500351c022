/* `ludex cube coloring`: the label of each cube by itself. */
#ifndef LUDEX_CUBE_COLORING_H
#define LUDEX_CUBE_COLORING_H

#include "ludex/family/tool.h"

extern const Tool coloring_tool;

#endif
