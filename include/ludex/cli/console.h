/* The context of a program run from a shell: notes and progress on stderr, and Ctrl-C. */
#ifndef LUDEX_CLI_CONSOLE_H
#define LUDEX_CLI_CONSOLE_H

#include "ludex/base/context.h"

typedef struct {
    Context context;
    bool quiet;
    double start, last_shown;
} Console;

/* Exit statuses, as in grep. After a signal it is STATUS_SIGNAL plus the signal's number. */
enum { STATUS_DONE, STATUS_NO, STATUS_TROUBLE, STATUS_SIGNAL = 128 };

/* Starts one request. From now on a signal stops it, as base/stop.h tells. */
void console_init(Console *console);

/* A shell calls this before its first prompt. Ctrl-C then never ends the program. */
void console_start_prompt(void);

/* Between the requests of a shell: prints the error if there is one, and starts afresh. It returns
 * false if a signal other than Ctrl-C asks the program to end. */
bool console_go_on(Console *console, const Error *error);

/* Prints the error if there is one to print, and gives the exit status. */
int console_finish(Console *console, const Error *error);

#endif
