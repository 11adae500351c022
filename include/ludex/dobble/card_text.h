/* How people type one card: a label before it, or brackets round it. */
#ifndef LUDEX_DOBBLE_CARD_TEXT_H
#define LUDEX_DOBBLE_CARD_TEXT_H

#include "ludex/dobble/spread.h"

/* What stands before a card's symbols: "Card 3:", "Card #3", "Karte 3:", "3 -", "3.", "[3]" or a
 * bullet. */
typedef struct {
    Span word, number; /* either may be empty */
    const char *rest;  /* NULL if the text has no such start */
} CardLabel;

CardLabel card_label_of(const char *text);

/* Where the lists start on a line, which may have a label, a number or "deck =" before them; NULL
 * unless the line is just lists. It may end before they do. */
const char *lists_on(const char *line);

/* Adds [1,2,3] or {"tea pot", "owl"} as a row, and a list of those as many. `depth` counts the
 * brackets that are open, from one line to the next. */
bool lists_add(Spread *spread, const char *text, int *depth, Error *error);

#endif
