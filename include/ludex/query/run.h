/* Running a user's SQL, a statement at a time. catalog/permit.h says what it may do. */
#ifndef LUDEX_QUERY_RUN_H
#define LUDEX_QUERY_RUN_H

#include "ludex/base/options.h"
#include "ludex/catalog/dependents.h"
#include "ludex/catalog/statement.h"
#include "ludex/query/user_sql.h"

typedef enum {
    GIVE_ONLY, /* there is one statement, and it only reads */
    GIVE_LAST, /* the rows of the others are dropped */
    GIVE_EACH,
} Giving;

/* The caller sets the first five fields, and perhaps the next two. */
typedef struct {
    Catalog *catalog;
    const UserSql *sql;
    const Arguments *arguments;
    bool may_write;
    Giving giving;
    bool lenient; /* a --param that the SQL does not use is no error */
    /* It is typed at a prompt, where a transaction is the user's own and may outlast the script.
     * Any that ludex has open is committed to make way for it. */
    bool typed;

    size_t at;                  /* where the next statement starts */
    bool begun;                 /* there was a BEGIN, and no COMMIT yet */
    bool after_writable_schema; /* the latest statement was that PRAGMA */
    Buffer wanted;              /* the parameters so far */
    Breakage breakage;          /* since the first DROP */
} Script;

/* Moves `at` past spaces, comments and semicolons, and says whether anything is left. */
bool script_has_more(Script *script);

/* Runs the next statement. The sink is begun only if that has columns, and `giving` wants them. */
bool script_step(Script *script, Sink *rows, Error *error);

/* Fails if a BEGIN was left open, and names what the script has broken. */
bool script_finish(Script *script, Error *error);

bool script_run(Script *script, Sink *rows, Error *error);
void script_free(Script *script);

/* Runs one statement that only reads. */
bool catalog_sql(Catalog *catalog, const UserSql *sql, const Arguments *arguments, Sink *rows,
                 Error *error);

/* For using an answer again. Adds a text that is the same later only if the query then gives the
 * same rows. It returns false where that cannot be told: the query depends on chance or the clock,
 * or the file is changing. */
bool query_stamp(Catalog *catalog, const UserSql *sql, const Arguments *arguments, Buffer *stamp);

#endif
