/* The values of a statement's :NAME, from --param or else from the comments that open its SQL:
 *
 *     -- Which boards are fairest among those that take at most so many rolls?
 *     -- :rolls  the most rolls that a race may take on average
 *     -- :scratches = 4  how many horses are scratched
 */
#ifndef LUDEX_QUERY_PARAMETERS_H
#define LUDEX_QUERY_PARAMETERS_H

#include "ludex/base/options.h"
#include "ludex/query/user_sql.h"

#include <sqlite3.h>

extern const Option param_option;

typedef struct {
    Span name, preset, meaning; /* the preset's start is NULL if there is none */
} Parameter;

/* Takes the next that is described off the start of some SQL; false after the last. */
bool parameter_next(Span *rest, Parameter *parameter);

bool parameters_bind(sqlite3_stmt *statement, const UserSql *sql, const Arguments *arguments,
                     Error *error);

/* Adds the name of each parameter, with a NUL. */
void parameters_list(sqlite3_stmt *statement, Buffer *wanted);

/* Fails if a --param is malformed, or for none of the `wanted`. */
bool parameters_check(const Arguments *arguments, const Buffer *wanted, Error *error);

#endif
