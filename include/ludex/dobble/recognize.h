/* Which plane a deck is. */
#ifndef LUDEX_DOBBLE_RECOGNIZE_H
#define LUDEX_DOBBLE_RECOGNIZE_H

#include "ludex/dobble/plane.h"

/* The deck is valid and full. PLANE_KINDS past order 9. */
PlaneKind plane_recognize(const Deck *deck);

#endif
