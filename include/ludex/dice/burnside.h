/* Counting without listing. Burnside's lemma: the number of classes is the mean, over the
 * symmetries, of the number of markings that each leaves looking the same. */
#ifndef LUDEX_DICE_BURNSIDE_H
#define LUDEX_DICE_BURNSIDE_H

#include "ludex/dice/die.h"

#include <gmp.h>

/* What is counted: the markings of a die or, when `colors` is not 0, colourings of its solid. */
typedef struct {
    Die die;
    int64_t colors;
    bool exactly; /* every colour is used */
} Painting;

void burnside_fixed(Painting painting, const Symmetry *symmetry, mpz_t fixed);

/* With `mirrored`, a class and its mirror image count once. */
void burnside_classes(Painting painting, bool mirrored, mpz_t classes);

/* The number of classes; INT64_MAX if it is more. */
int64_t painting_classes(Painting painting);

/* The same for markings, which always fit 64 bits. */
int64_t die_fixed(Die die, const Symmetry *symmetry);
int64_t die_classes(Die die);

#endif
