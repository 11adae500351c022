/* Checks the stored boards by other methods than those that made them. */
#ifndef LUDEX_HORSE_VERIFY_H
#define LUDEX_HORSE_VERIFY_H

#include "ludex/family/family.h"
#include "ludex/horse/sweep.h"

/* How far a stored figure may be from the one that is worked out again. */
#define TOLERANCE 1e-13

bool horse_verify(Audit *audit, const Arguments *arguments, Error *error);

/* Integrates the chances and the length of the race again, for a whole sweep in order of label. */
bool verify_odds(Context *context, const Rules *rules, const RatedBoard *boards, size_t count,
                 Check *check, Error *error);

/* Checks the stored rules, and the chance of each set of scratched horses. */
bool verify_scratches(Audit *audit, const Sweeps *sweeps, Error *error);

static inline bool row_has_rules(Row row, const Rules *rules) {
    return row_integer(row, "scratches") == rules->scratches &&
           same_text(row_text(row, "scratch_by"), scratch_by_name(rules->scratch_by));
}

#endif
