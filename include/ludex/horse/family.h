/* The horse race: boards rated for fairness. */
#ifndef LUDEX_HORSE_FAMILY_H
#define LUDEX_HORSE_FAMILY_H

#include "ludex/horse/board.h"
#include "ludex/rows/family.h"

extern const Family horse_family;

/* What some options of `generate` ask for: one sweep for each number of scratches. */
typedef struct {
    int max_steps;
    int count;
    Rules rules[MAX_HORSES];
} Sweeps;

Sweeps sweeps_chosen(const Arguments *arguments);

bool horse_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
