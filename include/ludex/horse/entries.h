/* The boards that a command's words give: typed, as labels, or in files. */
#ifndef LUDEX_HORSE_ENTRIES_H
#define LUDEX_HORSE_ENTRIES_H

#include "ludex/horse/entry.h"

/* Each board that the words give. Words that are one number each make one board between them. */
bool entries_visit(ToolCall *call, EntryVisitor *visit, void *state, Error *error);

/* For a tool that takes just one. */
bool entry_single(ToolCall *call, Entry *entry, Error *error);

#endif
