/* The cubes that a command's words give: typed, as labels, by a set's name, or in files. */
#ifndef LUDEX_CUBE_SET_WORDS_H
#define LUDEX_CUBE_SET_WORDS_H

#include "ludex/cube/set.h"

/* Reads the words, checks the set, and says which face order was used. */
bool set_read(ToolCall *call, CubeSet *set, Error *error);

/* The same for one cube or more, which go into a list that starts from {0}. */
bool set_read_list(ToolCall *call, CubeSet *set, CubeList *list, Error *error);

#endif
