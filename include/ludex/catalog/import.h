/* `ludex import`: a user's file as a table of their own. */
#ifndef LUDEX_CATALOG_IMPORT_H
#define LUDEX_CATALOG_IMPORT_H

#include "ludex/catalog/user_table.h"
#include "ludex/read/sheet.h"

/* A file that has been read, and is ready to be stored. */
typedef struct {
    Delivery delivery;
    Sheet sheet;
} Import;

/* Start from {0}, and free it whether or not this succeeds. */
bool import_read(Import *import, Context *context, const char *path, const Arguments *arguments,
                 Error *error);
void import_free(Import *import);

/* It takes the catalog closed, and leaves it so. */
bool catalog_import(Catalog *catalog, const char *path, const Arguments *arguments, Error *error);

#endif
