/* A user's file as a stream of UTF-8, whatever it was saved in.
 *
 * A byte-order mark or the zero bytes of UTF-16 settle the encoding. Otherwise the first text that
 * is not ASCII does: UTF-8 if it is valid as that, else Windows-1252. Bytes that do not fit the
 * encoding are an error, as is a file that is not text at all. */
#ifndef LUDEX_READ_INPUT_H
#define LUDEX_READ_INPUT_H

#include "ludex/base/context.h"
#include "ludex/base/options.h"

#include <iconv.h>

typedef struct {
    Context *context;
    const char *name; /* for messages */
    int descriptor;   /* -1 for text in memory */
    Span memory;
    double size, taken;   /* in bytes; the size is 0 where it is not known */
    Buffer raw;           /* read, and not yet decoded */
    const char *encoding; /* NULL while all has been ASCII */
    bool started, ended, after_cr;
    iconv_t converter;
    int64_t line; /* of the next text to be decoded */
} Input;

/* The path "-" is standard input. `encoding` is a name that iconv knows, or NULL to find out.
 * Close the input whether or not this succeeds. */
bool input_open(Input *input, Context *context, const char *path, const char *encoding,
                Error *error);
void input_from_text(Input *input, Context *context, const char *name, Span text);

/* Adds some more text, or sets `ended`. A byte-order mark is left out. */
bool input_read(Input *input, Buffer *text, Error *error);

/* Adds all the rest, and refuses more than `limit` bytes. */
bool input_read_all(Input *input, size_t limit, Buffer *text, Error *error);

void input_close(Input *input);

/* Whether a word on the command line stands for a file: "-", or the name of one. */
bool names_file(const Context *context, const char *word);

#endif
