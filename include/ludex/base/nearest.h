/* The right name nearest to a mistyped one.
 *
 *     Nearest nearest = nearest_to(span_of("hores_boards"));
 *     nearest_offer(&nearest, "horse_boards"); ...
 *     nearest_suggest(&nearest, "", error);      adds "; did you mean horse_boards?"
 */
#ifndef LUDEX_BASE_NEAREST_H
#define LUDEX_BASE_NEAREST_H

#include "ludex/base/text.h"

enum { NEAREST_SIZE = 128 }; /* longer names are neither offered nor mended */

typedef struct {
    Span typed;
    char name[NEAREST_SIZE]; /* the best so far */
    size_t score;
    bool close; /* near enough to be a likely slip */
} Nearest;

/* How many bytes must be added, dropped, changed or swapped with a neighbour, ignoring case. */
size_t edit_distance(Span a, Span b);

Nearest nearest_to(Span typed);
void nearest_offer(Nearest *nearest, const char *name);

/* Adds the suggestion to the message if there is a close one, and says whether there was. */
bool nearest_suggest(const Nearest *nearest, const char *prefix, Error *error);

#endif
