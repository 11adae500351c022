/* From the rows of a deck's file to a spread of words. */
#ifndef LUDEX_DOBBLE_CARD_ROWS_H
#define LUDEX_DOBBLE_CARD_ROWS_H

#include "ludex/dobble/spread.h"
#include "ludex/read/heading.h"

typedef enum {
    CARDS_IN_CELLS,    /* owl,fox,kite */
    CARDS_SPACED,      /* owl fox kite */
    CARDS_IN_BRACKETS, /* [owl, fox, kite], on lines that are not CSV */
    CARDS_IN_A_COLUMN, /* 1,"[3,5,7]", as dobble_cards has them */
    CARDS_BY_SYMBOL,   /* a row for each symbol of each card, as dobble_symbols has them */
} CardForm;

/* Start from {0} with the reader open, and free it whether or not reading succeeds. */
typedef struct {
    DataFile file;
    CardForm form;
    Spread spread;    /* in the first two forms, the header is its first row */
    bool rows_listed; /* each row is sure to be a card, as a list is */
    Buffer deck;      /* the label in a column of that name, which all rows must share */
    bool has_labels;  /* the rows start with "Card 1:" or the like */
    size_t packed;    /* the column in which a card has all its symbols, or NO_COLUMN */
    int depth;        /* how many brackets are open */
    Buffer word;
} CardRows;

bool card_rows_read(CardRows *self, Error *error);
void card_rows_free(CardRows *self);

#endif
