/* The labels of cubes and assemblies, in any rotation, order and repainting. */
#ifndef LUDEX_CUBE_LABEL_H
#define LUDEX_CUBE_LABEL_H

#include "ludex/family/family.h"

/* The family's `read_label`. */
bool cube_read_label(const char *text, LabelFacts *facts, Error *error);

#endif
