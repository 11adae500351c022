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

/* The page that answers an example: a query, a label to show, a tool or a picture. */
Address example_address(const Example *example);

/* The page of a stored label. Of another that is well formed, it is the tool that answers for it.
 * For any other text the path is NULL. */
Address label_address(LabelTest *labels, const char *text);

/* That second kind alone, whether the label is stored or not. */
Address label_tool_address(const char *label);

/* A small picture of a label. */
Address preview_address(const char *label);

#endif
