/* Whether the disk and the memory will hold what `generate` is asked for. */
#ifndef LUDEX_CATALOG_ROOM_H
#define LUDEX_CATALOG_ROOM_H

#include "ludex/base/number.h"
#include "ludex/catalog/connection.h"

typedef struct {
    char text[NUMBER_SIZE + 4];
} SizeText;

SizeText size_text(double bytes); /* "52 MB" */

/* `bytes` go into the catalog, and the generator itself needs `memory`. */
bool check_room(const Catalog *catalog, double bytes, double memory, Error *error);

#endif
