/* Where the table starts among the first records of a file. */
#ifndef LUDEX_READ_LAYOUT_H
#define LUDEX_READ_LAYOUT_H

#include "ludex/read/reader.h"

typedef struct {
    size_t first; /* the records before it are titles */
    bool has_header;
    size_t width;
} Layout;

bool layout_find(const Reader *reader, const Records *top, Layout *layout, Error *error);

#endif
