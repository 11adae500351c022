/* From the fields of an address to the arguments of a command, and from those to its command line.
 *
 * A flag is the field of its name. Words come from text boxes named as in SQL: argument,
 * argument_2. Several lines in a box, or any text for a flag that takes a FILE, are pasted text:
 * the command gets "-" instead, and reads that text as its standard input. */
#ifndef LUDEX_WEB_INVOCATION_H
#define LUDEX_WEB_INVOCATION_H

#include "ludex/base/number.h"
#include "ludex/family/tool.h"
#include "ludex/web/request.h"

/* What a page runs. */
typedef struct {
    const Usage *usage;
    size_t boxes;      /* how many there are for its words */
    OptionList shared; /* its flags besides those of `usage` */
    const char *own;   /* the fields that are the page's and no flags, with spaces between */
    const char *word;  /* one that comes from no box, such as the end of the path; or NULL */
} Signature;

/* Start from {0}. */
typedef struct {
    const char *name; /* "query", "horse odds" */
    Arguments arguments;
    char *pasted;
} Invocation;

/* Any other field is an error, as is a wrong number of words. */
bool invocation_read(Invocation *invocation, Signature signature, const Address *address,
                     Error *error);
void invocation_free(Invocation *invocation);

/* The name of a box, from 0. */
typedef struct {
    char text[NUMBER_SIZE];
} BoxName;
BoxName box_name(size_t box);

/* What a page calls an option, or a box; for g_free. */
char *option_title(const Option *option);
char *box_title(const Usage *usage, size_t box);

/* Whether format= asks for the page's picture, as pdf, svg or png, rather than for its rows. */
bool picture_is_wanted(const Address *address);

/* Whether its value is the text of a file; and whether a page may take it at all. */
bool option_is_pasted(const Option *option);
bool option_is_offered(const Option *option);

/* For a flag that takes no value on the command line. */
bool flag_value_is_on(const char *value);

/* A call in which the pasted text is the only file. */
ToolCall invocation_call(Request *request, const Invocation *invocation, Sink *rows);

/* Puts its "command", ready for a shell, with `end` after it. */
void put_command(Model *model, const Request *request, const Invocation *invocation,
                 const char *end);

#endif
