/* The ways to finish the last word of a command line. */
#ifndef LUDEX_CLI_COMPLETE_H
#define LUDEX_CLI_COMPLETE_H

#include "ludex/cli/command.h"

typedef struct {
    Buffer offers; /* a line each: the word, a tab and its meaning; or <files> or <folders> */
    const Command *other_program; /* if the line is for that to complete */
} Completions;

/* The line starts with the program's name. With `end`, only that much of the last word is given.
 * With no `catalog`, the line says which it is. */
bool complete_line(const Call *call, Catalog *catalog, const char *typed, const char *end,
                   Completions *found, Error *error);

#endif
