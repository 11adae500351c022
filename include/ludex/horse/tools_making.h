/* The tools for someone who is making a board: its stakes and its holes. */
#ifndef LUDEX_HORSE_TOOLS_MAKING_H
#define LUDEX_HORSE_TOOLS_MAKING_H

#include "ludex/family/tool.h"

extern const Tool horse_stakes_tool, horse_holes_tool;

#endif
