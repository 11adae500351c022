/* Decks as users give them: a label, a file, or in SQL a file's text.
 *
 * The layout is decided from the shape of the file and from how often words recur, before any pair
 * of cards is compared, so a deck with mistakes in it is read as it was meant. */
#ifndef LUDEX_DOBBLE_DECK_FILE_H
#define LUDEX_DOBBLE_DECK_FILE_H

#include "ludex/dobble/pile.h"
#include "ludex/dobble/plane.h"
#include "ludex/family/tool.h"

/* `label` starts with "deck_". */
bool deck_label_parse(const char *label, int *order, PlaneKind *kind, Error *error);

/* Reads and judges it, and says how it was read. The pile starts from {0} and gets names. */
bool deck_read(ToolCall *call, const char *word, Pile *pile, Verdict *verdict, Error *error);

bool deck_is_label(const ToolCall *call, const char *word);

#endif
