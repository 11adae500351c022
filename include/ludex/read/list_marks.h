/* The numbers and bullets that a word processor puts before the entries of a list. */
#ifndef LUDEX_READ_LIST_MARKS_H
#define LUDEX_READ_LIST_MARKS_H

#include "ludex/read/records.h"

/* How many bytes at the start of the text are such a mark and the blanks after it: "1. ", "(b) ",
 * "- ". It is 0 if there is none. */
size_t list_mark_length(const char *text);

/* Whether a row has a mark, and something after it. */
bool is_marked_entry(const Record *row);

/* Whether most rows start with a mark, and those count up as a list's do; so "J. Smith" keeps his
 * initial. */
bool is_marked_list(const Records *rows);

/* Copied from a PDF, each mark may have a line of its own. If so, this drops those lines. */
bool drop_lone_marks(Records *rows);

#endif
