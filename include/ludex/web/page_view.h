/* /view/NAME. */
#ifndef LUDEX_WEB_PAGE_VIEW_H
#define LUDEX_WEB_PAGE_VIEW_H

#include "ludex/web/invocation.h"

bool answer_view(Request *request, Error *error);

/* What a view's page runs. */
Signature query_signature(void);

/* What each column of a view means, by name. */
Model *view_meanings(Catalog *catalog, const char *view);

#endif
