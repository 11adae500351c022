/* A file of boards: a board on each row, or a lane on each row as `horse odds` writes them. */
#ifndef LUDEX_HORSE_BOARD_FILE_H
#define LUDEX_HORSE_BOARD_FILE_H

#include "ludex/horse/entry.h"

bool board_file_visit(ToolCall *call, const char *path, EntryVisitor *visit, void *state,
                      Error *error);

#endif
