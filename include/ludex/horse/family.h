/* The horse race: boards rated for fairness. */
#ifndef LUDEX_HORSE_FAMILY_H
#define LUDEX_HORSE_FAMILY_H

#include "ludex/family/family.h"

extern const Family horse_family;
extern const Tool *const horse_tools[];

#endif
