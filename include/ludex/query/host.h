/* The catalog as users query it: with ludex's SQL functions, whose tools run in this program. */
#ifndef LUDEX_QUERY_HOST_H
#define LUDEX_QUERY_HOST_H

#include "ludex/catalog/connection.h"
#include "ludex/family/tool.h"

/* Not yet open. `patience` is how many seconds to wait for another program's lock. */
Catalog catalog_with_functions(Context *context, const char *path, double patience);

/* A call of a tool or picture from a front end. It opens the catalog only to look up a label. */
ToolCall catalog_tool_call(Catalog *catalog, const Arguments *arguments, Sink *rows);

#endif
