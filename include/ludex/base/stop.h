/* How SIGINT, SIGTERM and SIGHUP end a program. A signal first asks the work to stop, which it
 * learns through its Context. If the program is still running a moment later, it is ended where it
 * stands, by that signal, once its temporary files are removed and the terminal is restored. A
 * write to the catalog that is cut short in this way is undone by SQLite's journal. */
#ifndef LUDEX_BASE_STOP_H
#define LUDEX_BASE_STOP_H

#include <stdbool.h>

/* Starts to catch the signals. `restore_terminal` is called in a signal handler. */
void stop_listen(void (*restore_terminal)(void));

/* The signal that has come, or 0. */
int stop_signal(void);

/* Forgets that signal, so that it ends nothing. */
void stop_forget(void);

/* From now on Ctrl-C only asks the work to stop, however long that takes. */
void stop_survive_ctrl_c(void);

/* While it is held off, only a second signal ends the program. Holds nest. */
void stop_hold_off(void);
void stop_allow(void);

/* A file to remove if the program is ended, until it is unlisted. The path is copied. */
void stop_list_file(const char *path);
void stop_unlist_file(const char *path);

/* Ends the program as the signal would if it were not caught, which is what shells expect. */
void stop_by_signal(int number);

#endif
