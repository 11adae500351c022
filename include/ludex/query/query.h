/* From the flags of `query` and `export` to one SELECT. */
#ifndef LUDEX_QUERY_QUERY_H
#define LUDEX_QUERY_QUERY_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/query/run.h"
#include "ludex/query/user_sql.h"

extern const Option where_option, rank_by_option, within_option, top_rank_option, order_by_option,
    columns_option, limit_option, sort_option, count_option;

#define QUERY_OPTIONS                                                                              \
    &where_option, &rank_by_option, &within_option, &top_rank_option, &order_by_option,            \
        &columns_option, &limit_option, &sort_option, &count_option, &param_option

/* Adds FROM the view, WHERE each --where holds. The rows keep the view's order. */
void user_sql_add_source(UserSql *sql, Catalog *catalog, const char *view,
                         const Arguments *arguments);

/* Adds the SELECT that the flags describe. `all_columns` puts the view's own after --columns. */
bool user_sql_add_query(UserSql *sql, Catalog *catalog, const char *view,
                        const Arguments *arguments, bool all_columns, Error *error);

/* False if just --sort is at fault, as its column is not among the rows' own. */
bool query_can_sort(Catalog *catalog, const char *view, const Arguments *arguments);

/* Runs the query that the flags describe on a view or table. */
bool catalog_query(Catalog *catalog, const char *view, const Arguments *arguments, Sink *rows,
                   Error *error);

typedef struct {
    int64_t first, count; /* the first is 0 */
} RowRange;

/* The same for a part of its rows; and for just their number. */
bool catalog_query_part(Catalog *catalog, const char *view, const Arguments *arguments,
                        RowRange part, Sink *rows, Error *error);
bool catalog_query_count(Catalog *catalog, const char *view, const Arguments *arguments,
                         int64_t *count, Error *error);

/* For rows that come from no view: puts any --columns and --limit in front of a sink, and takes it
 * over, also when it fails. */
Sink *trim_as_flagged(Sink *next, const Arguments *arguments, Error *error);

#endif
