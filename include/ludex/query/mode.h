/* The SQL aggregate mode: the commonest value of any type, and of several such the least. */
#ifndef LUDEX_QUERY_MODE_H
#define LUDEX_QUERY_MODE_H

#include "ludex/query/function.h"

extern const Aggregate mode_aggregate;

#endif
