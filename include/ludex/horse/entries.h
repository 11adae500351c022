/* The boards that a command's words give: typed, as labels, or in files. */
#ifndef LUDEX_HORSE_ENTRIES_H
#define LUDEX_HORSE_ENTRIES_H

#include "ludex/horse/entry.h"

/* Each board that the words give. Words that are one number each make one board between them. */
bool entries_visit(ToolCall *call, EntryVisitor *visit, void *state, Error *error);

/* For a tool that takes just one. */
bool entry_single(ToolCall *call, Entry *entry, Error *error);

/* For the help of the tools that read them. */
#define BOARD_DETAILS                                                                              \
    "A BOARD is a label, or all its lanes, or the first half of a symmetric one, with commas, "    \
    "spaces or brackets. "                                                                         \
    "A lane is its steps to win, from 1 to 99."

#endif
