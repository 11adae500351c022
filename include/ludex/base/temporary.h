/* Temporary files, in $TMPDIR. */
#ifndef LUDEX_BASE_TEMPORARY_H
#define LUDEX_BASE_TEMPORARY_H

#include "ludex/base/buffer.h"

/* Where temporary files go. */
const char *temporary_folder(void);

/* Makes a new file there, adding its name to `path`. Returns its descriptor, or -1. */
int temporary_file(Buffer *path, Error *error);

/* Removes a temporary file. Until then, a signal that ends the program removes it. */
void temporary_remove(const char *path);

/* Returns false, with errno as the cause. */
bool fail_temporary(Error *error);

#endif
