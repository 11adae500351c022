/* Small facts about the names of files. */
#ifndef LUDEX_BASE_PATH_H
#define LUDEX_BASE_PATH_H

#include "ludex/base/buffer.h"

#include <sys/types.h>

typedef struct {
    dev_t device;
    ino_t inode;
} FileId;

/* Whether both exist and are one file, by whatever links. */
bool is_same_file(const char *a, const char *b);

/* Adds the folder that a path is in, with its final slash: "./" for a bare name. */
void path_add_folder(Buffer *out, const char *path);

bool is_database_file(const char *path); /* of SQLite */

/* Temporary files, in $TMPDIR. */

/* Where temporary files go. */
const char *temporary_folder(void);

/* Makes a new file there, adding its name to `path`. Returns its descriptor, or -1. */
int temporary_file(Buffer *path, Error *error);

/* Removes a temporary file. Until then, a signal that ends the program removes it. */
void temporary_remove(const char *path);

/* Returns false, with errno as the cause. */
bool fail_temporary(Error *error);

#endif
