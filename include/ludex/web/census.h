/* What the columns of a view hold, for the form that filters it. */
#ifndef LUDEX_WEB_CENSUS_H
#define LUDEX_WEB_CENSUS_H

#include "ludex/base/options.h"
#include "ludex/web/request.h"

/* Counts the rows that pass the --where of `arguments`. `columns` is SQL, such as "*". It gives
 *
 *     {"total": 3768, "columns": [
 *         {"name": "solid", "sql": "solid",
 *          "choices": [{"text": "d4", "value": "'d4'", "count": 21}]},
 *         {"name": "imbalance", "sql": "imbalance", "least": "0", "most": "12.8"}]}
 *
 * where a column has choices if its values are few and short, and a range if they are all numbers.
 * The answer is remembered while it is sure to be right. NULL on failure. */
Model *census_take(Request *request, const char *view, const char *columns,
                   const Arguments *arguments, Error *error);

#endif
