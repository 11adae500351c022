/* The SELECT that ranks rows, as --rank-by and --within say. */
#ifndef LUDEX_QUERY_RANK_H
#define LUDEX_QUERY_RANK_H

#include "ludex/query/user_sql.h"

typedef struct {
    const char *view;
    size_t view_width;
    const char *rank_by, *within, *order_by; /* the last two may be NULL */
    int64_t top;                             /* the worst rank to keep; 0 for any */
    const char *items;                       /* the text of --columns, or NULL */
    bool may_have_window;                    /* among those */
    const UserSql *columns;                  /* those that follow the rank, each after a comma */
    const UserSql *source;                   /* FROM the view, with any WHERE */
    const char *limit;                       /* a LIMIT if only the best rows are wanted; else "" */
} Ranking;

bool add_ranking(UserSql *sql, Catalog *catalog, const Ranking *ranking, Error *error);

#endif
