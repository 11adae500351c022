/* The form of a view's page, for web/filter.html.
 *
 * A range box or a choice has a field of its own in the address. Its name has the column and its
 * value a constant, both as SQL writes them, and it stands for a --where:
 *
 *     min.l2=0.1      l2 >= 0.1; likewise max.l2
 *     is.solid='d6'   solid = 'd6'
 *     is.name=NULL    name IS NULL */
#ifndef LUDEX_WEB_FILTER_H
#define LUDEX_WEB_FILTER_H

#include "ludex/base/options.h"
#include "ludex/web/request.h"

/* Turns such fields into their where=, and says whether there were any. */
bool filter_to_conditions(Address *address);

/* After a failure: if a range box holds no number, that becomes the error. */
void blame_range(const Address *address, Error *error);

/* Of a view: all its rows, and those that pass the filter. Each is NULL if its query fails. */
typedef struct {
    Model *whole, *passing;
} Censuses;

Censuses censuses_take(Request *request, const Arguments *arguments);
void censuses_free(Censuses *censuses);

void put_filter(Request *request, const Censuses *censuses, const Model *meanings);

#endif
