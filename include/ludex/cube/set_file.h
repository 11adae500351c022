/* A file with a cube on each row: in one cell, or a face in each, with perhaps a name beside it. A
 * header of face names gives their order, and a column `position` the order of a puzzle's cubes. */
#ifndef LUDEX_CUBE_SET_FILE_H
#define LUDEX_CUBE_SET_FILE_H

#include "ludex/cube/set.h"

bool set_add_file(CubeSet *set, ToolCall *call, const char *path, Error *error);

#endif
