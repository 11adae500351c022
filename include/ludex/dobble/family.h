/* Dobble: decks in which any two cards share exactly one symbol. */
#ifndef LUDEX_DOBBLE_FAMILY_H
#define LUDEX_DOBBLE_FAMILY_H

#include "ludex/family/family.h"

extern const Family dobble_family;
extern const Guide dobble_guide;
extern const Tool *const dobble_tools[];

#endif
