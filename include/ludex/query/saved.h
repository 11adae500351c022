/* The saved queries of sql/queries/. Each file opens with the question that it answers, and then
 * has a line for each parameter, with its default if it has one:
 *
 *     -- Which boards are fairest among those that take at most so many rolls?
 *     -- :rolls  the most rolls that a race may take on average
 *     -- :scratches = 4  how many horses are scratched
 */
#ifndef LUDEX_QUERY_SAVED_H
#define LUDEX_QUERY_SAVED_H

#include "ludex/query/query.h"

bool saved_list(Sink *rows, Error *error);

/* `name` starts with @. Adds the query to `sql`, and the defaults that are needed to `arguments`.
 */
bool saved_load(const char *name, UserSql *sql, Arguments *arguments, Error *error);

#endif
