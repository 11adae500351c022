/* One request, as a page's code sees it. That either starts the reply itself, as for a download, or
 * fills the model. When it fails, the page is shown with the error and whatever is in the model. */
#ifndef LUDEX_WEB_REQUEST_H
#define LUDEX_WEB_REQUEST_H

#include "ludex/query/look_up.h"
#include "ludex/web/reply.h"
#include "ludex/web/site.h"

typedef struct {
    Context context; /* its notes go into the model */
    const Site *site;
    Address address;
    const char *name;   /* the rest of the path, after the route's own part */
    bool is_bare;       /* it came with no fields, not even empty ones */
    OptionList options; /* those of its tool or picture, if it has one */
    Catalog catalog;    /* not open yet */
    LabelTest labels;
    Model *model;
    HttpStatus failure; /* the status if it fails */
    Reply reply;
} Request;

/* Makes the failure a 404. Returns false. */
static inline bool fail_not_found(Request *request) {
    request->failure = HTTP_NOT_FOUND;
    return false;
}

/* Puts a message or some help, with the page's fields for flags, and no path of the catalog. */
void put_reworded(Model *model, const char *key, const Request *request, const char *text);

#endif
