/* Says where a user's SQL is wrong, and what was probably meant. */
#ifndef LUDEX_QUERY_DIAGNOSE_H
#define LUDEX_QUERY_DIAGNOSE_H

#include "ludex/catalog/connection.h"
#include "ludex/query/user_sql.h"

/* Turns SQLite's latest complaint about the statement at `start` into one with a place and a mend.
 */
bool user_sql_diagnose(Catalog *catalog, const UserSql *sql, size_t start, Error *error);

#endif
