/* regexp(PATTERN, TEXT), which SQLite calls for TEXT REGEXP PATTERN; by PCRE2. */
#ifndef LUDEX_QUERY_REGEXP_H
#define LUDEX_QUERY_REGEXP_H

#include "ludex/query/function.h"

void regexp_call(sqlite3_context *call, int count, sqlite3_value **values);

#endif
