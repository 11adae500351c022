/* Running a user's SQL. It can only read. */
#ifndef LUDEX_QUERY_RUN_H
#define LUDEX_QUERY_RUN_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/query/user_sql.h"
#include "ludex/rows/rows.h"

extern const Option param_option;

/* The NAME of a --param NAME=VALUE. */
Span parameter_named_in(const char *setting);

/* Runs the one statement, with its parameters from --param. */
bool catalog_sql(Catalog *catalog, const UserSql *sql, const Arguments *arguments, Sink *rows,
                 Error *error);

#endif
