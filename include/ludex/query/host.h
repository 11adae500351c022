/* The catalog as users query it: with ludex's SQL functions, whose tools run in this program. */
#ifndef LUDEX_QUERY_HOST_H
#define LUDEX_QUERY_HOST_H

#include "ludex/catalog/connection.h"

/* Not yet open. `patience` is how many seconds to wait for another program's lock. */
Catalog catalog_with_functions(Context *context, const char *path, double patience);

#endif
