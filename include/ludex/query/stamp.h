/* Telling when the answer to a query may be used again. */
#ifndef LUDEX_QUERY_STAMP_H
#define LUDEX_QUERY_STAMP_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/query/user_sql.h"

/* Adds a text that is the same later only if the query then gives the same rows. It returns false
 * where that cannot be told: the query depends on chance or the clock, or the file is changing. */
bool query_stamp(Catalog *catalog, const UserSql *sql, const Arguments *arguments, Buffer *stamp);

#endif
