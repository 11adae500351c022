/* The layouts of `ludex show`. */
#ifndef LUDEX_QUERY_SHOW_H
#define LUDEX_QUERY_SHOW_H

#include "ludex/query/look_up.h"
#include "ludex/write/writer.h"

/* For a program: a row for each field. */
bool show_fields(const Dossier *dossier, Sink *rows, Error *error);

/* For a person: each view's rows turned on their side, and on a terminal a sketch. */
bool show_for_reading(const Dossier *dossier, Output *output, Style style, Error *error);

#endif
