/* A command line as far as it has been typed, split into words as a shell would split it. */
#ifndef LUDEX_CLI_LINE_H
#define LUDEX_CLI_LINE_H

#include "ludex/base/error.h"

typedef struct {
    char *text;   /* the words, one after another */
    char **words; /* the last is the unfinished one, which may be empty */
    int count;
} Line;

/* Quotes and backslashes are taken off, and ~/ becomes the home folder. Nothing else is expanded.
 */
bool line_split(const char *typed, Line *line, Error *error);
void line_free(Line *line);

#endif
