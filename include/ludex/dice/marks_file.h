/* The marks of one die, typed or in a file: in a row, in a column, or under the heading `marks`,
 * `mark` or `label`. They are taken in the order in which they stand. */
#ifndef LUDEX_DICE_MARKS_FILE_H
#define LUDEX_DICE_MARKS_FILE_H

#include "ludex/family/tool.h"

/* Adds the call's words, and the cells of any that are files, with spaces between. */
bool marks_gather(const ToolCall *call, Buffer *text, Error *error);

#endif
