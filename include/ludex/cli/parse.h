/* Reading a command line: splitting it into words, and finding its command and flags. */
#ifndef LUDEX_CLI_PARSE_H
#define LUDEX_CLI_PARSE_H

#include "ludex/cli/command.h"

/* What the command is called after the family's name, or with NULL at the top level; NULL if it is
 * not there. */
const char *command_name_under(const Command *command, const Family *family);

/* Not "-" (standard input), "-3" (a number) or "-- a comment in SQL". */
bool is_flag(const char *word);

/* The option that a word such as "-o" or "--limit=3" names, or NULL. */
const Option *command_flag(const Command *command, const char *word);
bool flag_takes_next_word(const Option *option, const char *word);

/* Finds the command and reads its arguments. The command stays NULL if none is named. */
bool call_parse(Call *call, int count, char *const *words, Error *error);

/* A command line as far as it has been typed, split into words as a shell would split it. */
typedef struct {
    char *text;   /* the words, one after another */
    char **words; /* the last is the unfinished one, which may be empty */
    int count;
} Line;

/* Takes off quotes and backslashes, and makes ~/ the home folder. It expands nothing else. */
bool line_split(const char *typed, Line *line, Error *error);
void line_free(Line *line);

#endif
