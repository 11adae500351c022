/* Lengths as users give them. */
#ifndef LUDEX_BASE_LENGTH_H
#define LUDEX_BASE_LENGTH_H

#include "ludex/base/options.h"

/* An option such as 15mm, 1.5cm, 5/8in or 2 feet 6 inches, from `least` to `most` millimetres. */
bool option_length(const Arguments *arguments, const Option *option, double least, double most,
                   double *length, Error *error);

#endif
