/* /find?name=TEXT: the page of whatever has that label or name, or else a list of what mentions it.
 */
#ifndef LUDEX_WEB_PAGE_FIND_H
#define LUDEX_WEB_PAGE_FIND_H

#include "ludex/web/request.h"

bool answer_find(Request *request, Error *error);

#endif
