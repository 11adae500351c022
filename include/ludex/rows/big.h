/* A whole number of any size as a cell: an integer while it fits 64 bits, and then its digits as
 * text, which are kept in `digits`. */
#ifndef LUDEX_ROWS_BIG_H
#define LUDEX_ROWS_BIG_H

#include "ludex/rows/rows.h"

#include <gmp.h>

Cell cell_big(const mpz_t value, Buffer *digits);

#endif
