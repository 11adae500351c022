/* The templates of web/, in a small part of Mustache's notation:
 *
 *     {{name}}             the model's text, always escaped: nothing can put markup into a page
 *     {{#name}}…{{/name}}  once for each item of a list, or for a part, with that as the model;
 *                          or once with the same model, for true or for a text that is not empty
 *     {{^name}}…{{/name}}  if that would give nothing
 *     {{>name}}            web/name.html
 *
 * A name is looked up in the innermost model alone. A section holds no other of the same name. */
#ifndef LUDEX_WEB_TEMPLATE_H
#define LUDEX_WEB_TEMPLATE_H

#include "ludex/web/model.h"

/* Adds web/NAME.html, filled in. */
void template_fill(const char *name, const Model *model, Buffer *out);

#endif
