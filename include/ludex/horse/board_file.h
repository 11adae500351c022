/* A file of boards: a board on each row, or a lane on each row as `horse odds` writes them. */
#ifndef LUDEX_HORSE_BOARD_FILE_H
#define LUDEX_HORSE_BOARD_FILE_H

#include "ludex/horse/entry.h"

bool board_file_visit(ToolCall *call, const char *path, EntryVisitor *visit, void *state,
                      Error *error);

/* A board typed as its horses and their lanes: "2: 3, 3: 6, ...". */
bool entry_of_pairs(const Arguments *arguments, const char *text, Entry *entry, Error *error);

#endif
