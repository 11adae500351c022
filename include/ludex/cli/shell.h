/* The scripts of `ludex shell`: SQL statements, and between them lines that start with a dot, which
 * are commands, or with @, which are saved queries. */
#ifndef LUDEX_CLI_SHELL_H
#define LUDEX_CLI_SHELL_H

#include "ludex/cli/command.h"
#include "ludex/query/run.h"

/* The caller sets `call`, which is that of the shell itself, and `typing`. */
struct Shell {
    Call *call;
    Commands commands; /* those that a dot may start */
    Result result;     /* the latest, for .export */
    Script *script;    /* the one that is running */
    int depth;         /* of .read within .read */
    bool typing;       /* at a prompt, where transactions are the user's own */
    bool timing, quitting;
};

bool shell_init(Shell *shell, Error *error);
void shell_free(Shell *shell);

/* It stops at the first error. With --write it is all or nothing, but for any transaction that is
 * typed at the prompt. Only while that is open is a lock held afterwards. */
bool shell_run(Shell *shell, const UserSql *sql, Error *error);

/* Whether typed text ends with a whole statement or command. */
bool shell_is_complete(const char *text);

#endif
