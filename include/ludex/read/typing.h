/* The type of a column of a user's file: a number only if every value is one, and nothing is lost.
 *
 * Each value is weighed as it is read. Whether 1,250 has a decimal comma is settled afterwards, for
 * the whole file, since another column may show how it writes its numbers. */
#ifndef LUDEX_READ_TYPING_H
#define LUDEX_READ_TYPING_H

#include "ludex/read/reader.h"

extern const Option decimal_option, thousands_option, null_option;

/* Whether --null names this text. */
bool is_named_null(const Arguments *arguments, const char *text);

typedef enum { MARK_POINT, MARK_COMMA, DECIMAL_MARKS } DecimalMark;

/* How a file writes its numbers. */
typedef struct {
    DecimalMark decimal;
    bool decimal_given; /* by a flag, and not just likely */
    char thousands;     /* NO_MARK unless a flag gave it */
    Buffer scratch;
} Notation;

/* What the values of one column have shown. Start from {0}. */
typedef struct {
    int64_t values, numerals; /* how many are not empty; how many start like a number */
    int64_t amounts;          /* how many are a number with a currency or percent sign */
    bool reals, wide_integer; /* the second is one that a real cannot hold */
    int64_t word_line;        /* of the first value that is no number; 0 if there is none */
    bool number_before_word;
    char word[48];
    int64_t word_count; /* how many values are that very word */
    struct {
        int64_t line; /* of the first number with this decimal mark */
        bool certain; /* one of them could not be thousands */
    } marks[DECIMAL_MARKS];
} Evidence;

bool notation_of_flags(const Arguments *arguments, Notation *notation, Error *error);

void evidence_weigh(Evidence *evidence, Notation *notation, Field field, int64_t line);

/* Takes the mark that the file uses beyond doubt, or else the one that goes with its delimiter. */
void notation_settle(Notation *notation, const Evidence *columns, size_t width, char delimiter);

/* CELL_NULL for a column with no values. A note tells of any doubt, and of the flag for it. */
CellType evidence_type(const Evidence *evidence, const Notation *notation, const Reader *reader,
                       const char *column);

/* One of the values that were weighed, as an integer or a real. */
Cell evidence_convert(const Evidence *evidence, Notation *notation, Span text, CellType type);

#endif
