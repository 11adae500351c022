/* The dispatcher: it does each command's set-up and tidying, once. */
#ifndef LUDEX_CLI_CLI_H
#define LUDEX_CLI_CLI_H

#include "ludex/cli/command.h"

/* Answers one command line, given without the program's name, and returns its exit status. Nothing
 * lasts from one request to the next: not a lock, a verdict, nor Ctrl-C. */
int cli_request(const Commands *commands, int count, char *const *words);

/* The same for a call that has been parsed, and has its catalog, which need not be open. */
bool cli_answer(Call *call, Error *error);

/* cli_request as a whole program, which after a signal ends by that signal, as shells expect. */
int cli_main(const Commands *commands, int count, char *const *words);

/* Every command of the program ludex, for free(); NULL on failure. */
Command *ludex_commands(size_t *count, Error *error);

/* Runs ludex with the words that follow its name, and returns the exit status. */
int ludex_main(const char *started_as, int count, char *const *words);

#endif
