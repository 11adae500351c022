/* /sql: a box for SQL that only reads, the schema, and the saved queries. */
#ifndef LUDEX_WEB_PAGE_SQL_H
#define LUDEX_WEB_PAGE_SQL_H

#include "ludex/web/request.h"

bool answer_sql(Request *request, Error *error);

#endif
