/* Saved queries: those of sql/queries/, and then the files NAME.sql in the folders that
 * $LUDEX_QUERIES lists. Each opens with the question that it answers, and then describes its
 * parameters (user_sql.h). */
#ifndef LUDEX_QUERY_SAVED_H
#define LUDEX_QUERY_SAVED_H

#include "ludex/base/context.h"
#include "ludex/base/options.h"
#include "ludex/query/user_sql.h"
#include "ludex/rows/rows.h"

bool saved_list(Context *context, Sink *rows, Error *error);

/* Adds the SQL that a word stands for: @NAME, a file, - for standard input, or else itself. */
bool user_sql_read(UserSql *sql, Context *context, const char *word, const Arguments *arguments,
                   Error *error);

/* Just the first two of those. `name` starts with @. */
bool saved_load(UserSql *sql, Context *context, const char *name, Error *error);
bool user_sql_read_file(UserSql *sql, Context *context, const char *path, const char *encoding,
                        Error *error);

#endif
