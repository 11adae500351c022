/* /tool/FAMILY/TOOL, and the list of them all. */
#ifndef LUDEX_WEB_PAGE_TOOL_H
#define LUDEX_WEB_PAGE_TOOL_H

#include "ludex/web/request.h"

bool answer_tool(Request *request, Error *error);
bool answer_tools(Request *request, Error *error);

#endif
