/* What a page says, as a tree of texts, and the templates that lay it out.
 *
 * Here, as in all of src/web, lack of memory ends the process, which serves just one request. */
#ifndef LUDEX_WEB_MODEL_H
#define LUDEX_WEB_MODEL_H

#include "ludex/base/text.h"

#include <jansson.h>

typedef json_t Model;

/* Release it with json_decref, or AUTO(json_decrefp). */
Model *model_new(void);

void put_text(Model *model, const char *key, const char *text); /* NULL puts nothing */
void put_format(Model *model, const char *key, const char *format, ...) PRINTF_LIKE(3);
void put_span(Model *model, const char *key, Span text);
void put_flag(Model *model, const char *key, bool flag);

/* This also frees the buffer. */
void put_buffer(Model *model, const char *key, Buffer *text);

/* A new model under the key; and one at the end of the list under the key. */
Model *put_part(Model *model, const char *key);
Model *put_item(Model *model, const char *key);

/* NULL if there is none. */
const char *model_text(const Model *model, const char *key);

/* An item of the list under the key; NULL after the last. */
Model *model_item(const Model *model, const char *key, size_t index);

/* The item of a list that has this text under a key; or NULL. */
Model *model_find(const Model *list, const char *key, const char *text);

/* Adds web/NAME.html, filled in. The templates use a small part of Mustache's notation:
 *
 *     {{name}}             the model's text, always escaped: nothing can put markup into a page
 *     {{#name}}…{{/name}}  once for each item of a list, or for a part, with that as the model;
 *                          or once with the same model, for true or for a text that is not empty
 *     {{^name}}…{{/name}}  if that would give nothing
 *     {{>name}}            web/name.html
 *
 * A name is looked up in the innermost model alone. A section holds no other of the same name. */
void template_fill(const char *name, const Model *model, Buffer *out);

#endif
