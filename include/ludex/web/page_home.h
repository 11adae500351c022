/* The home page. */
#ifndef LUDEX_WEB_PAGE_HOME_H
#define LUDEX_WEB_PAGE_HOME_H

#include "ludex/web/request.h"

bool answer_home(Request *request, Error *error);

#endif
