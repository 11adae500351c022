/* The cells of a row that may hold a board: a label, a list, or a run of numbers. */
#ifndef LUDEX_HORSE_BOARD_CELLS_H
#define LUDEX_HORSE_BOARD_CELLS_H

#include "ludex/read/records.h"

enum { LAST_HORSE = 26 }; /* of 4d6, and more */

/* Whether the text has one of these words, which have spaces between them. */
bool has_word(const char *text, const char *words);

/* The game is played with cards, so J is horse 11 and Q horse 12. It gives 0 for any other word. */
int court_horse(Span word);

/* Takes the next number off a text, be it J or Q; false at its end. */
bool next_number(const char **text, long *number);

/* How many horses a text names, as "7", "Lane 2" and "3 & J" do: at most two. The first minds no
 * other words in it. */
int horses_in(const char *text, int horses[2]);
int horses_named(const char *text, int horses[2]);

/* A lane after its horse: "2: 3", "Lane 3/J = 5 holes". */
typedef struct {
    int horses[2], count;
    Span length;
    bool says_holes, says_steps;
} LanePair;

bool take_lane_pair(const char **text, LanePair *pair);

/* Whether it is nothing but such lanes. The second first joins the row's cells in `text`. */
bool is_lane_pairs(const char *text);
bool row_lane_pairs(const Record *row, Buffer *text);

bool is_lane_number(const char *text);

/* The first gives the row's first label, and the second the list in a cell; NULL for none. */
const char *row_label(const Record *row);
const char *row_list(const Record *row, size_t column);

/* The cell without any "Name:" before it. */
const char *row_lane(const Record *row, size_t column);

typedef struct {
    size_t first, count;
} CellRun;

/* The cells from the first number, at or after the column `from`, to the last. */
CellRun row_numbers(const Record *row, size_t from);

#endif
