/* `ludex sudoku new`. */
#ifndef LUDEX_SUDOKU_TOOL_NEW_H
#define LUDEX_SUDOKU_TOOL_NEW_H

#include "ludex/family/tool.h"

extern const Tool sudoku_new_tool;

#endif
