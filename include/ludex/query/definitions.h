/* Looks at what a statement has defined, for what SQLite could not ask about beforehand. */
#ifndef LUDEX_QUERY_DEFINITIONS_H
#define LUDEX_QUERY_DEFINITIONS_H

#include "ludex/catalog/permit.h"

/* The permit is the one that the statement ran under, and is still in force. */
bool definitions_check(Permit *permit, Error *error);

#endif
