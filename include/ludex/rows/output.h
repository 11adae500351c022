/* Where written bytes go: standard output, or a file that appears whole or not at all.
 * Add to `pending`, call output_drain now and then, output_finish once, and output_close always. */
#ifndef LUDEX_ROWS_OUTPUT_H
#define LUDEX_ROWS_OUTPUT_H

#include "ludex/base/buffer.h"
#include "ludex/base/context.h"

typedef struct {
    Context *context;
    Buffer pending;
    int descriptor;
    const char *name;      /* for messages */
    char *path;            /* what `temporary` is renamed to */
    char *temporary;       /* NULL for standard output, a pipe or a device */
    size_t terminal_width; /* 0 when it is no terminal */
} Output;

/* A NULL path is standard output. On failure there is nothing to close. */
bool output_open(Output *output, Context *context, const char *path, Error *error);

/* Writes what is pending if that is much. */
bool output_drain(Output *output, Error *error);

bool output_finish(Output *output, Error *error);
void output_close(Output *output);

/* Writes all the bytes, or says why not. */
bool write_fully(int descriptor, const char *bytes, size_t length, const char *name, Error *error);

/* Prints text, such as help, on standard output. */
bool output_print(const Buffer *text, Error *error);

/* The width of the terminal on a descriptor; 0 when it is none. */
size_t terminal_width(int descriptor);

#endif
