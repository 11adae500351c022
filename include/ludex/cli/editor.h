/* Lines typed on a terminal, by libedit: with editing, history and Tab. */
#ifndef LUDEX_CLI_EDITOR_H
#define LUDEX_CLI_EDITOR_H

#include "ludex/base/text.h"

typedef struct Editor Editor;

/* Adds a line for each way to finish the last `length` bytes before `cursor`: up to any tab in that
 * line, the word to put in their place. */
typedef void EditorCompletion(void *state, const char *line, size_t cursor, size_t length,
                              Buffer *offers);

Editor *editor_open(EditorCompletion *complete, void *state, Error *error);
void editor_close(Editor *editor); /* takes NULL too */

/* With its line end, and good until the next call. NULL after Ctrl-D or a signal. */
const char *editor_read(Editor *editor, const char *prompt);

/* Adds to the history, which is kept in $LUDEX_HISTORY or else ~/.ludex_history. */
void editor_remember(Editor *editor, Span entry);

#endif
