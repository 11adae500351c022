/* From boards to the rows of their ratings: on all cores, in order, and a batch at a time. It does
 * only the work that the call's sink wants. */
#ifndef LUDEX_HORSE_RATER_H
#define LUDEX_HORSE_RATER_H

#include "ludex/horse/entry.h"

enum { RATING_WIDTH = 16 };

extern const Column rating_columns[RATING_WIDTH];

typedef struct Rating Rating;

/* Start from {.call = call}. */
typedef struct {
    ToolCall *call;
    Rating *batch;
    size_t count, capacity;
} Rater;

/* An EntryVisitor, whose state is a Rater. */
bool rater_add(ToolCall *call, const Entry *entry, void *state, Error *error);

/* Gives the rows still owed and frees the rater, after work that went well or not. It keeps the
 * first error. */
bool rater_finish(Rater *rater, bool ok, Error *error);

#endif
