/* The scripts of `ludex shell`: SQL statements, and between them lines that start with a dot, which
 * are commands, or with @, which are saved queries. */
#ifndef LUDEX_CLI_SHELL_H
#define LUDEX_CLI_SHELL_H

#include "ludex/cli/command.h"
#include "ludex/query/run.h"

/* The caller sets `call`, which is that of the shell itself. */
struct Shell {
    Call *call;
    Commands commands; /* those that a dot may start */
    Result result;     /* the latest, for .export */
    Script *script;    /* the one that is running */
    int depth;         /* of .read within .read */
    bool timing, quitting;
};

bool shell_init(Shell *shell, Error *error);
void shell_free(Shell *shell);

/* It stops at the first error. With --write it is one transaction. No lock is held afterwards. */
bool shell_run(Shell *shell, const UserSql *sql, Error *error);

typedef enum { ENTRY_COMPLETE, ENTRY_IN_STATEMENT, ENTRY_IN_TRANSACTION } Entry;

/* Whether typed text is ready to be run. A transaction waits for its end, since the shell holds no
 * lock between entries. */
Entry shell_judge_entry(const char *text);

#endif
