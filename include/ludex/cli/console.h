/* The context of a program run from a shell: notes and progress on stderr, and Ctrl-C. */
#ifndef LUDEX_CLI_CONSOLE_H
#define LUDEX_CLI_CONSOLE_H

#include "ludex/base/context.h"

typedef struct {
    Context context;
    bool quiet;
    double start, last_shown;
    bool line_shown; /* a progress line is on the screen */
} Console;

/* Also sets the handling of signals for the process. */
void console_init(Console *console);

/* Prints the error if there is one to print, and gives the exit status: 0 done, 1 the answer is
 * no, 2 trouble. After a signal it ends the process by that signal, as shells expect. */
int console_exit(Console *console, const Error *error);

#endif
