/* The cubes that a command's words give: typed, as labels, or in files. */
#ifndef LUDEX_CUBE_SET_WORDS_H
#define LUDEX_CUBE_SET_WORDS_H

#include "ludex/cube/set.h"

/* Reads the words, checks the set, and says which face order was used. */
bool set_read(ToolCall *call, CubeSet *set, Error *error);

#endif
