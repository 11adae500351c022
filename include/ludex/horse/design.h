/* The fairest symmetric boards that never shorten towards the middle and that fit some limits. */
#ifndef LUDEX_HORSE_DESIGN_H
#define LUDEX_HORSE_DESIGN_H

#include "ludex/base/context.h"
#include "ludex/horse/board.h"

/* Multiplications over the scratch tree and the quadrature nodes: about half a minute's worth. */
#define DESIGN_BUDGET 6e10

typedef struct {
    Rules rules;
    Measure measure;
    int max_steps, max_total_steps;
    double max_rolls;
    size_t top;
    double budget;
} Brief;

typedef struct {
    int64_t score; /* the unfairness in units of TIE_WIDTH; ties go by label */
    int half[MAX_PAIRS];
} Design;

typedef struct {
    Design *best; /* fairest first */
    size_t count;
    bool complete; /* false if the budget ran out, so that fairer boards may exist */
} Designs;

/* On failure too, the designs are freed with designs_free. */
bool design_boards(Context *context, const Brief *brief, Designs *designs, Error *error);
void designs_free(Designs *designs);

#endif
