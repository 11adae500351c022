/* Checks the views that show the boards in other shapes, against the boards themselves. */
#ifndef LUDEX_HORSE_VERIFY_VIEWS_H
#define LUDEX_HORSE_VERIFY_VIEWS_H

#include "ludex/family/family.h"
#include "ludex/horse/sweep.h"

/* The view pairs each board with the same eleven horses, so the first boards stand for all. */
bool verify_lanes(Audit *audit, Error *error);

Cursor *comparison_open(Audit *audit, Error *error);

/* Takes a row for each board of a sweep, which is given with no scratches and with four. */
void verify_comparison(Cursor *rows, ScratchBy scratch_by, const RatedBoard *none,
                       const RatedBoard *four, size_t count, Check *check);

#endif
