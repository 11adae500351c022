/* Which plane a deck is. */
#ifndef LUDEX_DOBBLE_RECOGNIZE_H
#define LUDEX_DOBBLE_RECOGNIZE_H

#include "ludex/dobble/plane.h"

enum { LAST_KNOWN_PER_CARD = 10 }; /* order 9: all the planes up to here are known */

/* The deck is valid and full. PLANE_KINDS past order 9. */
PlaneKind plane_recognize(const Deck *deck);

#endif
