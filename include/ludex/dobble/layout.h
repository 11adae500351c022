/* Finds the cards in a spread. Two facts guide it. A title or header shares no word with the rows
 * below, and a card shares one with each. And n cards have about n (n - 1) / 2 pairs of equal
 * words, which tells how many cards there are, and so whether they are the rows or the columns. */
#ifndef LUDEX_DOBBLE_LAYOUT_H
#define LUDEX_DOBBLE_LAYOUT_H

#include "ludex/dobble/spread.h"
#include "ludex/read/heading.h"

extern const Option layout_option;

/* What a row at the top is. `spaced` says that spaces split the rows, and so split titles too. */
RowKind layout_judge(const Spread *spread, int row, bool spaced, bool set_apart);

/* What is known beforehand. */
typedef struct {
    int choice;       /* of --layout, or -1 */
    bool has_header;  /* the first row is one */
    bool header_sure; /* a flag said whether it is */
    bool rows_listed; /* the rows are lists, and so cards */
    bool has_labels;  /* they start with the cards' numbers */
} LayoutHints;

/* The part of a spread that holds the cards, a card to a row. */
typedef struct {
    int top, left; /* the rows and columns before these are names or numbers */
    bool numbered; /* the column before `left` has the cards' numbers */
    bool ticks;    /* it is a matrix, and the row before `top`, if `named`, has the symbols */
    bool named;
} Body;

/* May transpose the spread. Adds to `how` what it found. */
bool layout_find(Spread *spread, LayoutHints hints, Body *body, Buffer *how, Error *error);

bool is_tick(const char *text);

#endif
