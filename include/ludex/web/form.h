/* The form of a tool or a picture, from its descriptor, for web/form.html. */
#ifndef LUDEX_WEB_FORM_H
#define LUDEX_WEB_FORM_H

#include "ludex/web/invocation.h"

/* Puts the page's title and its form, which holds what the address has. A page that has been asked
 * nothing keeps its form empty, and the address then gets the fields of the descriptor's example.
 */
bool put_question(Request *request, Signature signature, Error *error);

/* Adds an option's control to a list of the form, for web/control.html. */
void put_option(Model *form, const char *list, const Request *request, const Option *option);

Signature tool_signature(const Tool *tool);

#endif
