/* Where things are on the site. */
#ifndef LUDEX_WEB_PLACES_H
#define LUDEX_WEB_PLACES_H

#include "ludex/draw/picture.h"
#include "ludex/query/look_up.h"
#include "ludex/web/address.h"

/* Of a tool or a picture: /tool/horse/odds, /draw/deck. */
Address usage_address(const Usage *usage);

/* What is at such a path, or NULL. */
const Tool *tool_at(const char *path);
const Picture *picture_at(const char *path);
const Usage *usage_at(const char *path);

/* The page that answers an example: a query, a label to show, a tool or a picture. */
Address example_address(const Example *example);

/* The tool that answers for a well-formed label, stored or not; or NULL. */
const Tool *label_tool(const char *label);

#endif
