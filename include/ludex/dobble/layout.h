/* A deck's file spread out as a rectangle of words, before it is known which way the cards run;
 * the ways in which people type a card into it; and where its cards are. */
#ifndef LUDEX_DOBBLE_LAYOUT_H
#define LUDEX_DOBBLE_LAYOUT_H

#include "ludex/dobble/pile.h"
#include "ludex/read/heading.h"

extern const Option layout_option;

enum { MAX_CARDS = 20000, MAX_CELLS = 8000000, BLANK = -1 };

/* Start from {0}; add cells, end each row, and then square it up. */
typedef struct {
    int rows, width;
    int *cells; /* the numbers of words, or BLANK */
    size_t count, capacity;
    size_t *row_ends, row_capacity; /* until it is squared up */
    Lexicon words;
    int *counts; /* from then on: room to count each word */
} Spread;

bool spread_add(Spread *spread, Span word, Error *error);
bool spread_end_row(Spread *spread, Error *error); /* a row with no cells is dropped */
bool spread_square_up(Spread *spread, Error *error);
void spread_free(Spread *spread);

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

/* Finds the cards, adds them to the pile and judges that. It may transpose the spread, and adds to
 * `how` what it found. */
bool layout_read(Context *context, Spread *spread, LayoutHints hints, Pile *pile, Verdict *verdict,
                 Buffer *how, Error *error);

#endif
