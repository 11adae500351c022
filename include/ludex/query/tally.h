/* How often each value occurs. Values compare as in SQL: 2 is 2.0, numbers come before text and
 * text before blobs, and those two go by their bytes. NULL is not a value here. */
#ifndef LUDEX_QUERY_TALLY_H
#define LUDEX_QUERY_TALLY_H

#include "ludex/base/lexicon.h"
#include "ludex/rows/rows.h"

typedef struct {
    int64_t count;
    CellType type; /* as it first came */
} TallyEntry;

/* Start from {0}. Values are numbered from 0 as they first come. */
typedef struct {
    Lexicon keys;
    TallyEntry *entries;
    size_t capacity;
    Buffer key;
} Tally;

/* Adds `change` to the value's count, and gives its number; -1 on failure. */
int tally_change(Tally *tally, Cell value, int change, Error *error);
void tally_free(Tally *tally);

static inline int tally_size(const Tally *tally) { return tally->keys.count; }

/* Its text is good until the next change. */
Cell tally_value(const Tally *tally, int number);

bool tally_is_less(const Tally *tally, int number, int other);

/* What one column of some rows holds. */
typedef struct {
    Tally tally;
    bool too_varied; /* the tally is no longer kept up */
    int64_t nulls;
    int types;          /* a bit for the type of each value */
    double least, most; /* of its numbers */
} ColumnProfile;

enum { NUMBER_TYPES = 1 << CELL_INTEGER | 1 << CELL_REAL };

static inline bool has_only_numbers(const ColumnProfile *seen) {
    return !(seen->types & ~NUMBER_TYPES);
}

/* Says, after each value has been tallied, whether to give up on that column's tally. */
typedef bool (*VarietyTest)(const ColumnProfile *seen, Cell value);

/* A sink that profiles each of its columns. */
typedef struct {
    Sink sink;
    VarietyTest is_too_varied; /* may be NULL */
    Column *columns;
    ColumnProfile *seen;
} Profile;

Profile profile_new(VarietyTest is_too_varied);
void profile_free(Profile *profile);

#endif
