/* Works out from the start of a file what separates its fields. */
#ifndef LUDEX_READ_DIALECT_H
#define LUDEX_READ_DIALECT_H

#include "ludex/read/records.h"

typedef struct {
    Marks marks;
    /* It quotes fields that need no quotes, as some programs always do. Then "" is a missing value
     * rather than empty text, and quoted spaces are as stray as any. */
    bool quotes_freely;
    bool is_list;    /* it has one column, though a few lines may hold the delimiter */
    bool is_aligned; /* spaces separate, and a run of them counts as one */
} Dialect;

/* The first lines of a file. */
typedef struct {
    Span text;
    int64_t line;
    bool whole;  /* they are all of it */
    Marks marks; /* all but the delimiter are known */
} Sample;

/* Fails where two delimiters fit equally well. An error starts with its line. */
bool dialect_guess(Sample sample, bool may_have_header, char *delimiter, Error *error);

Dialect dialect_of(Sample sample, char delimiter);

/* "commas", "tabs", ... */
const char *delimiter_name(char delimiter);

#endif
