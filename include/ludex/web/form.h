/* The form of a tool or a picture, from its descriptor, for web/form.html. */
#ifndef LUDEX_WEB_FORM_H
#define LUDEX_WEB_FORM_H

#include "ludex/web/invocation.h"

/* The controls hold what the address has. Those of shared flags are folded away until used. */
void put_form(Model *model, Signature signature, const Address *address);

/* What a page without fields shows: the descriptor's example. What that reads from a pipe is
 * the text of a box. */
bool take_example(Request *request, const Usage *usage, Error *error);

Signature tool_signature(const Tool *tool);

#endif
