/* The SELECT that ranks rows, as --rank-by and --within say. */
#ifndef LUDEX_QUERY_RANK_H
#define LUDEX_QUERY_RANK_H

#include "ludex/query/user_sql.h"

typedef struct {
    const char *view;
    const char *rank_by, *within; /* the second may be NULL */
    /* The rows to rank, and the same without --where. They have the view's columns and then any of
     * --columns, so that a key can use the names of both. */
    const UserSql *rows, *unfiltered;
    size_t first_shown; /* of those columns */
    const char *limit;  /* a LIMIT if only the best rows are wanted; else "" */
    bool sorts;         /* by group, and then by rank */
} Ranking;

bool add_ranking(UserSql *sql, Catalog *catalog, const Ranking *ranking, Error *error);

#endif
