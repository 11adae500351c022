/* /picture/LABEL.svg, and /draw/KIND, which is a form for a picture or with format= its file. */
#ifndef LUDEX_WEB_PAGE_PICTURE_H
#define LUDEX_WEB_PAGE_PICTURE_H

#include "ludex/web/request.h"

bool answer_picture(Request *request, Error *error);
bool answer_draw(Request *request, Error *error);

/* Draws the picture at an address under /draw, and puts it for web/figure.html. */
bool put_figure(Model *model, Request *request, const Address *address, Error *error);

#endif
