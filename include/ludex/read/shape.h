/* What the rows of a table look like when nothing is known of its subject, as for `import`. */
#ifndef LUDEX_READ_SHAPE_H
#define LUDEX_READ_SHAPE_H

#include "ludex/read/heading.h"

/* How many fields most rows fill. */
size_t shape_width(const DataFile *file);

RowKind shape_judge(DataFile *file, size_t row);

#endif
