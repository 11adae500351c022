/* /show/LABEL. */
#ifndef LUDEX_WEB_PAGE_SHOW_H
#define LUDEX_WEB_PAGE_SHOW_H

#include "ludex/web/request.h"

bool answer_show(Request *request, Error *error);

#endif
