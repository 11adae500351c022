/* Decks as users give them: a label, a file, or in SQL a file's text.
 *
 * The layout is decided from the shape of the file and from how often words recur, before any pair
 * of cards is compared, so a deck with mistakes in it is read as it was meant. */
#ifndef LUDEX_DOBBLE_DECK_FILE_H
#define LUDEX_DOBBLE_DECK_FILE_H

#include "ludex/dobble/pile.h"
#include "ludex/family/tool.h"
#include "ludex/read/reader.h"

enum { MAX_CARDS = 20000, MAX_CELLS = 8000000, BLANK = -1 };

extern const Option layout_option;

/* Reads and judges it, and says how it was read. The pile starts from {0} and gets names. */
bool deck_read(ToolCall *call, const char *word, Pile *pile, Verdict *verdict, Error *error);

/* A file's cells as numbers of words, or BLANK. Start from {0}. */
typedef struct {
    int rows, width;
    int *cells;
    size_t capacity;
    Lexicon words;
    bool spaced; /* its cells were separated by spaces */
    bool listed; /* its rows were lists in brackets, which have no header or numbers in them */
} WordGrid;

static inline int grid_at(const WordGrid *grid, int row, int column) {
    return grid->cells[(size_t)row * (size_t)grid->width + (size_t)column];
}

static inline const char *grid_text(const WordGrid *grid, int row, int column) {
    const int word = grid_at(grid, row, column);
    return word == BLANK ? "" : lexicon_word(&grid->words, word).start;
}

bool grid_read(Reader *reader, WordGrid *grid, Error *error);
bool grid_transpose(WordGrid *grid, Error *error);
void grid_free(WordGrid *grid);

/* The part of a grid that holds the cards, a card to a row. */
typedef struct {
    int top, left; /* the rows and columns before these are titles, names or numbers */
    bool numbered; /* the column before `left` has the cards' numbers */
    bool ticks;    /* it is a matrix, and the row before `top`, if `named`, has the symbols */
    bool named;
} Body;

/* May transpose the grid. Adds to `how` what it found. */
bool grid_find_body(WordGrid *grid, int layout, HeaderFlag header, Body *body, Buffer *how,
                    Error *error);

bool is_tick(const char *text);

#endif
