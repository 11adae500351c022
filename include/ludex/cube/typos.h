/* Whether a set is one on sale, but for one face. */
#ifndef LUDEX_CUBE_TYPOS_H
#define LUDEX_CUBE_TYPOS_H

#include "ludex/cube/set.h"

/* Notes each face that would make it so, in any repainting. */
void note_likely_typos(Context *context, const CubeSet *set);

#endif
