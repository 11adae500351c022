/* The names in a catalog, for a shell to complete. Each function gives rows of two columns, a name
 * and what it means, or NULL if that fails. */
#ifndef LUDEX_QUERY_VOCABULARY_H
#define LUDEX_QUERY_VOCABULARY_H

#include "ludex/base/text.h"
#include "ludex/catalog/connection.h"
#include "ludex/family/family.h"

/* Opens the catalog for reading. If there is none, or it is busy, a catalog in memory with every
 * view and no rows stands in. */
bool vocabulary_open(Catalog *catalog, Error *error);

Cursor *vocabulary_views(Catalog *catalog, bool only_the_users, Error *error);
Cursor *vocabulary_columns(Catalog *catalog, const char *view, Error *error);

/* The labels that go on from `start`, each cut after its next underscore. */
Cursor *vocabulary_labels(Catalog *catalog, const Mention *mention, const char *start,
                          Error *error);

/* Adds a line for each way to finish a word of SQL. It is in `statement`, which may go on. */
void complete_sql(Catalog *catalog, const char *statement, Span word, Buffer *offers);

#endif
