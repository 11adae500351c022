/* What a page says, as a tree of texts for its template to lay out.
 *
 * Here, as in all of src/web, lack of memory ends the process, which serves just one request. */
#ifndef LUDEX_WEB_MODEL_H
#define LUDEX_WEB_MODEL_H

#include "ludex/base/text.h"

#include <jansson.h>

typedef json_t Model;

/* Release it with json_decref. */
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

/* The item of a list that has this text under a key; or NULL. */
Model *model_find(const Model *list, const char *key, const char *text);

#endif
