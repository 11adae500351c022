/* The ways to finish a word of SQL. */
#ifndef LUDEX_QUERY_COMPLETE_SQL_H
#define LUDEX_QUERY_COMPLETE_SQL_H

#include "ludex/base/text.h"
#include "ludex/catalog/connection.h"

/* `word` is in `statement`, which may go on after it. Adds a line for each offer. */
void complete_sql(Catalog *catalog, const char *statement, Span word, Buffer *offers);

#endif
