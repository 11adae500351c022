/* Output to standard output, or to a file that appears whole or not at all. */
#ifndef LUDEX_WRITE_FILE_H
#define LUDEX_WRITE_FILE_H

#include "ludex/write/output.h"

/* A NULL path is standard output. An SQLite database is never replaced, and a file that this
 * command has read is kept beside itself under a new name. Returns NULL on failure. */
Output *file_output(Context *context, const char *path, Error *error);

/* Takes over a descriptor that is open, also when it fails. */
Output *descriptor_output(Context *context, int descriptor, const char *name, Error *error);

/* Prints text, such as help, on standard output. */
bool print_text(const Buffer *text, Error *error);

/* The width of the terminal on a descriptor; 0 when it is none. */
size_t terminal_width(int descriptor);

/* Sends standard output on a terminal through $PAGER, if it turns out longer than the screen.
 * Takes over `screen`, also when it fails. Where there is no pager to use, it gives that back. */
Output *pager_output(Output *screen, Error *error);

#endif
