/* The pages of the site. routes.c says which path each one answers. */
#ifndef LUDEX_WEB_PAGES_H
#define LUDEX_WEB_PAGES_H

#include "ludex/web/invocation.h"

bool answer_home(Request *request, Error *error);

/* /find?name=TEXT: the page of whatever has that label or name, or a list of what mentions it. */
bool answer_find(Request *request, Error *error);

/* /view/NAME and /show/LABEL. */
bool answer_view(Request *request, Error *error);
bool answer_show(Request *request, Error *error);

/* /sql: a box for SQL that only reads, the schema, and the saved queries. */
bool answer_sql(Request *request, Error *error);

/* /tool/FAMILY/TOOL, and the list of them all. */
bool answer_tool(Request *request, Error *error);
bool answer_tools(Request *request, Error *error);

/* /picture/LABEL.svg; and /draw/KIND, which is a form for a picture, or with format= its file. */
bool answer_picture(Request *request, Error *error);
bool answer_draw(Request *request, Error *error);

/* Draws the picture at an address under /draw, and puts it for web/figure.html. If the request has
 * a format=, the picture's file is the reply instead. */
bool put_figure(Model *model, Request *request, const Address *address, Error *error);

/* What a view's page runs. */
Signature query_signature(const char *view);

/* What each column of a view or a tool means, by name. */
Model *view_meanings(Catalog *catalog, const char *view);
Model *tool_meanings(const Tool *tool);

#endif
