/* A deck's file spread out as a rectangle of words, before it is known which way the cards run. */
#ifndef LUDEX_DOBBLE_SPREAD_H
#define LUDEX_DOBBLE_SPREAD_H

#include "ludex/base/lexicon.h"

enum { MAX_CARDS = 20000, MAX_CELLS = 8000000, BLANK = -1 };

/* Start from {0}; add cells, end each row, and then square it up. */
typedef struct {
    int rows, width;
    int *cells; /* the numbers of words, or BLANK */
    size_t count, capacity;
    size_t *row_ends, row_capacity; /* until it is squared up */
    Lexicon words;
} Spread;

bool spread_add(Spread *spread, Span word, Error *error);
bool spread_end_row(Spread *spread, Error *error); /* a row with no cells is dropped */
bool spread_square_up(Spread *spread, Error *error);
bool spread_transpose(Spread *spread, Error *error);
void spread_free(Spread *spread);

static inline int spread_at(const Spread *spread, int row, int column) {
    return spread->cells[(size_t)row * (size_t)spread->width + (size_t)column];
}

static inline const char *spread_text(const Spread *spread, int row, int column) {
    const int word = spread_at(spread, row, column);
    return word == BLANK ? "" : lexicon_word(&spread->words, word).start;
}

#endif
