/* What `list --functions` and `describe` say of ludex's SQL functions. They need no catalog. */
#ifndef LUDEX_QUERY_FUNCTION_HELP_H
#define LUDEX_QUERY_FUNCTION_HELP_H

#include "ludex/rows/rows.h"

/* The functions, and then the tools. */
bool functions_list(Sink *rows, Error *error);

/* Adds rows of a name, a type and a description to a sink that has begun: one for the call itself,
 * and one for each column and each input. The name must be one of ludex's functions. */
bool function_describe(const char *name, Sink *rows, Error *error);

#endif
