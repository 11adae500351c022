/* A user's own words for the symbols: one a line, all on one line, or a column of a table. */
#ifndef LUDEX_DOBBLE_NAMES_H
#define LUDEX_DOBBLE_NAMES_H

#include "ludex/family/tool.h"

extern const Option column_option, with_option;

/* `word` is a file, or in SQL its text. With --with, each name gets a translation. */
bool names_read(ToolCall *call, const char *word, Lexicon *names, Lexicon *translations,
                Error *error);

#endif
