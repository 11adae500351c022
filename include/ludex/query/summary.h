/* `ludex summarize`: a row of statistics for each column of a view or table. */
#ifndef LUDEX_QUERY_SUMMARY_H
#define LUDEX_QUERY_SUMMARY_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/rows/rows.h"

/* Of the arguments it heeds --where and --param. */
bool catalog_summarize(Catalog *catalog, const char *view, const Arguments *arguments, Sink *rows,
                       Error *error);

#endif
