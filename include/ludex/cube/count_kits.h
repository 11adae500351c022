/* An exhaustive search for small kits. */
#ifndef LUDEX_CUBE_COUNT_KITS_H
#define LUDEX_CUBE_COUNT_KITS_H

#include "ludex/base/context.h"
#include "ludex/cube/kit_problem.h"

/* None of it depends on the number of threads. */
typedef struct {
    int64_t kits, classes; /* the second up to the problem's symmetries */
    uint64_t example;      /* one of them, if there is one */
    int64_t nodes;         /* how many choices the search went into */
} KitCount;

/* Counts the kits of at most `most` cubes that build every puzzle. */
bool count_kits(Context *context, const KitProblem *problem, int most, KitCount *count,
                Error *error);

#endif
