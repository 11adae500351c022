/* The table-valued function generate_series(start, stop, step). */
#ifndef LUDEX_QUERY_SERIES_H
#define LUDEX_QUERY_SERIES_H

#include "ludex/query/function.h"

extern const sqlite3_module series_module;

#endif
