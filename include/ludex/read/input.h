/* A user's file as a stream of UTF-8, whatever it was saved in, of which a part is at hand.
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
    int64_t decoded_line; /* of the next text to be decoded */

    Buffer text;
    Span rest;    /* the part of `text` that is not yet taken; a NUL follows it */
    int64_t line; /* where `rest` starts, for as long as it is taken by the functions here */
} Input;

/* The path "-" is standard input. `encoding` is a name that iconv knows, or NULL to find out.
 * Close the input whether or not this succeeds. */
bool input_open(Input *input, Context *context, const char *path, const char *encoding,
                Error *error);
void input_from_text(Input *input, Context *context, const char *name, Span text);

/* Reads on until `wanted` bytes are at hand in `rest`, or the file ends. */
bool input_fill(Input *input, size_t wanted, Error *error);

/* Takes bytes that are at hand. */
void input_advance(Input *input, size_t bytes);

/* Takes a line, and ends it with a NUL in place of its line end. The caller may change it, and it
 * is good until the next call. At the end of the file its start is NULL. */
bool input_take_line(Input *input, size_t longest, Span *line, Error *error);

/* In place of those three: adds the whole file, and refuses more than `limit` bytes. */
bool input_read_all(Input *input, size_t limit, Buffer *text, Error *error);

/* The first puts the file's name and the line before the message. Both are false. */
bool input_fail_at(const Input *input, int64_t line, Error *error);
#define FAIL_ON_LINE(error, input, line, ...)                                                      \
    (error_set((error), __VA_ARGS__), input_fail_at((input), (line), (error)))

void input_close(Input *input);

/* Whether a word on the command line stands for a file: "-", or the name of one. */
bool names_file(const Context *context, const char *word);

#endif
