/* The form of a view's page, for web/filter.html. Each --where is shown by the control that would
 * have made it, or else as SQL. */
#ifndef LUDEX_WEB_FILTER_H
#define LUDEX_WEB_FILTER_H

#include "ludex/base/options.h"
#include "ludex/web/request.h"

/* Of a view: all its rows, and those that pass the filter. Each is NULL if its query fails. */
typedef struct {
    Model *whole, *passing;
} Censuses;

Censuses censuses_take(Request *request, const Arguments *arguments);
void censuses_free(Censuses *censuses);

void put_filter(Model *model, const Address *address, const Censuses *censuses,
                const Model *meanings);

#endif
