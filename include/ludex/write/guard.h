/* What must not be lost when a file is replaced. */
#ifndef LUDEX_WRITE_GUARD_H
#define LUDEX_WRITE_GUARD_H

#include "ludex/base/context.h"

/* Fails if the file is a catalog, or any other SQLite database. `name` is for the message. */
bool guard_database(const char *path, const char *name, Error *error);

/* If this command has read the file, keeps it beside itself under a new name, and says so. */
bool guard_input(Context *context, const char *path, Error *error);

#endif
