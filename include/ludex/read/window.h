/* A user's file as text, of which a part is at hand. */
#ifndef LUDEX_READ_WINDOW_H
#define LUDEX_READ_WINDOW_H

#include "ludex/read/input.h"

typedef struct {
    Input input;
    Buffer text;
    Span rest;    /* at hand and not yet taken; a NUL follows it */
    int64_t line; /* where `rest` starts, for as long as it is taken by the functions here */
} Window;

/* Reads on until `wanted` bytes are at hand, or the file ends. */
bool window_fill(Window *window, size_t wanted, Error *error);

/* Takes bytes that are at hand. */
void window_advance(Window *window, size_t bytes);

/* Takes a line, and ends it with a NUL in place of its line end. The caller may change it, and it
 * is good until the next call. At the end of the file its start is NULL. */
bool window_take_line(Window *window, size_t longest, Span *line, Error *error);

/* Puts the file's name and the line before the message. Returns false. */
bool window_fail_at(const Window *window, int64_t line, Error *error);

void window_close(Window *window);

#endif
