/* The horse race: boards rated for fairness. */
#ifndef LUDEX_HORSE_FAMILY_H
#define LUDEX_HORSE_FAMILY_H

#include "ludex/family/family.h"
#include "ludex/horse/board.h"

extern const Family horse_family;
extern const Guide horse_guide;

/* Its parts that have files of their own. */
extern const Tool *const horse_tools[];
extern const Tool horse_stakes_tool, horse_holes_tool;
bool store_scratch_sets(const Rules *rules, Store *store, Error *error);

#endif
