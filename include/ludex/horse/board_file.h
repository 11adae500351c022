/* How a file of boards is read. A row may give its board as a label, as a list in one cell, or with
 * a lane in each cell, with perhaps a name or a note beside it. If it gives the board in more ways
 * than one, they must agree. Other files have a lane on each row, as `horse odds` writes them. */
#ifndef LUDEX_HORSE_BOARD_FILE_H
#define LUDEX_HORSE_BOARD_FILE_H

#include "ludex/horse/entry.h"
#include "ludex/read/heading.h"

enum { LAST_HORSE = 26 }; /* of 4d6, and more */

#define LIST_HEADINGS "board lanes steps holes"

/* Whether the text has one of these words, which have spaces between them. */
bool has_word(const char *text, const char *words);

/* The game is played with cards, so J is horse 11 and Q horse 12. It gives 0 for any other word. */
int court_horse(Span word);

/* How many horses a text names, as "7", "Lane 2" and "3 & J" do: at most two. The first allows any
 * other words beside them. */
int horses_in(const char *text, int horses[2]);
int horses_named(const char *text, int horses[2]);

/* A lane after its horse: "2: 3", "Lane 3/J = 5 holes". */
typedef struct {
    int horses[2], count;
    Span length;
    bool says_holes, says_steps;
} LanePair;

bool take_lane_pair(const char **text, LanePair *pair);

/* Whether it is nothing but such lanes. The second first joins the row's cells in `text`, and the
 * third allows for a row past the end. */
bool is_lane_pairs(const char *text);
bool row_lane_pairs(const Record *row, Buffer *text);
bool has_lane_pairs(const Records *top, size_t row);

/* The first gives the row's first label, and the second the list in a cell; NULL for none. */
const char *row_label(const Record *row);
const char *row_list(const Record *row, size_t column);

/* The cell without any "Name:" before it. */
const char *row_lane(const Record *row, size_t column);

/* The words of a cell that are no part of a board: "Grandpa", of "Grandpa: 3 6 8 ..." too. */
Span row_words(const Record *row, size_t column);

typedef struct {
    size_t first, count;
} CellRun;

/* The cells from the first number, at or after the column `from`, to the last. */
CellRun row_numbers(const Record *row, size_t from);

RowKind board_row_judge(const DataFile *file, size_t row);

/* The columns that a file may have. The first three are in the order of RULE_OPTIONS, and the
 * first four tell one gathered board from another. */
enum {
    COLUMN_SCRATCHES,
    COLUMN_SCRATCH_BY,
    COLUMN_DICE,
    COLUMN_NAME,
    COLUMN_ID,
    COLUMN_HORSE,
    COLUMN_LENGTH,
    COLUMN_STEPS,
    COLUMN_HOLES
};

/* A board whose lanes are on rows of their own, as far as they have come. */
typedef struct {
    Entry entry;
    uint32_t lanes; /* a bit for each that has come */
    bool labelled;
    int64_t line;
    size_t name_at; /* where in its key its name starts */
} Gathered;

typedef struct {
    DataFile file;
    size_t lane[LAST_HORSE + 1]; /* each horse's column, or NO_COLUMN */
    int lanes;                   /* how many columns those are */
    bool under_holes;            /* a line above the header says "holes" */
    Lexicon keys;                /* of the gathered boards: all that their rows say but the lane */
    Gathered *boards;
    size_t capacity;
} BoardFile;

/* Finds the header of a file whose reader is open, and what its columns are. */
bool board_file_start(BoardFile *self, Error *error);

/* Whether a cell's numbers count holes: by its column's name, its row's name, or --holes. */
bool cell_counts_holes(const BoardFile *self, const Record *row, size_t column);

/* The first gives a row's rules, unless the flags give others, and a board only for a label. */
bool board_row_rules(const BoardFile *self, const Record *row, Entry *entry, Error *error);
bool board_row_parse(const BoardFile *self, const Record *row, Entry *entry, Error *error);

#endif
