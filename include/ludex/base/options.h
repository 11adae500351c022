/* Options are described once, as constants. The command line, --help and SQL all read the same
 * descriptions, and code asks for a value by the description's address:
 *
 *     static const Option top = {.name = "top", .kind = OPTION_INTEGER, .value = "N",
 *                                .preset = "10", .least = 1, .most = 1000, .help = "..."};
 *     const int64_t wanted = option_integer(arguments, &top);
 */
#ifndef LUDEX_BASE_OPTIONS_H
#define LUDEX_BASE_OPTIONS_H

#include "ludex/base/text.h"

typedef enum {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_INTEGER, /* from `least` to `most` */
    OPTION_REAL,    /* likewise */
    OPTION_LIST,    /* integers from `least` to `most`, below 64, with commas between */
    OPTION_CHOICE,  /* one of the words in `value`, which has bars between them */
    OPTION_CHOICES, /* one or more of those, with commas between */
} OptionKind;

typedef struct {
    const char *name;  /* without the dashes */
    const char *label; /* what a page calls it, if its name is not plain words; or NULL */
    char letter;       /* its short form, if it has one */
    OptionKind kind;
    const char *value;  /* what --help calls the value: "N", "dice|cards" */
    const char *preset; /* the value when none is given, or NULL */
    int64_t least, most;
    int (*number_named)(Span word); /* in a list: the number that a word stands for, or 0 */
    bool repeats;
    const char *help;
} Option;

/* Ends with NULL. A NULL list is an empty one. */
typedef const Option *const *OptionList;
#define OPTIONS(...) ((const Option *const[]){__VA_ARGS__, NULL})

/* One part of an example. WHERE is --where 'COLUMN = VALUE', which a page shows as a menu. */
typedef struct {
    const char *flag, *column, *value;
    bool on_page; /* it is a field of the page alone, and no flag */
} Given;

#define WORD(text)                                                                                 \
    { .value = (text) }
#define SWITCH(name)                                                                               \
    { .flag = (name) }
#define FLAG(name, text)                                                                           \
    { .flag = (name), .value = (text) }
#define WHERE(name, constant)                                                                      \
    { .flag = "where", .column = (name), .value = (constant) }
#define ON_PAGE(name, text)                                                                        \
    { .flag = (name), .value = (text), .on_page = true }
#define GIVEN(...) ((const Given[]){__VA_ARGS__, {0}})

/* A command line to show. It is kept in parts, so that it can become the address of a page too. */
typedef struct Example {
    const char *command; /* "horse odds"; of one that has no page, the whole line after "ludex" */
    const Given *given;  /* ends with {0}; may be NULL */
    /* What the word "-" stands for: the rows of another example, or these words, a line each. */
    const struct Example *input;
    const char *lines;
} Example;

#define EXAMPLE(name, ...)                                                                         \
    { .command = (name), .given = GIVEN(__VA_ARGS__) }

/* Adds it as it is typed. */
void example_format(const Example *example, Buffer *out);

/* How a command or tool is called. */
typedef struct {
    const char *name;
    const char *words; /* what follows the name: "VIEW", "[FAMILY...]" */
    size_t least_words, most_words;
    const char *summary; /* one line */
    const char *details; /* paragraphs, a line each */
    const char *is_no;   /* when the exit status is 1: "there is no solution"; or NULL */
    Example example;
    OptionList options;
} Usage;

typedef struct {
    const Option *option;
    char *text;
} Setting;

/* What was given in one call. It owns copies of all its text. Start from {0}. */
typedef struct Arguments {
    Setting *settings;
    size_t setting_count, setting_capacity;
    char **words;
    size_t word_count, word_capacity;
    const struct Arguments *presets; /* lent, or NULL: its values replace the options' presets */
} Arguments;

const Option *option_find(OptionList options, Span name);

/* Checks the value against the description. A flag's value is ignored. */
bool arguments_set(Arguments *arguments, const Option *option, Span value, Error *error);
bool arguments_add_word(Arguments *arguments, Span word, Error *error);
void arguments_free(Arguments *arguments);

/* Fails if there are too few words, or too many. */
bool usage_check_words(const Usage *usage, const Arguments *arguments, Error *error);

bool option_given(const Arguments *arguments, const Option *option);

/* The first of the list that was given, or NULL. */
const Option *first_given(const Arguments *arguments, OptionList options);

/* The value given, else the preset, else NULL or 0. */
const char *option_text(const Arguments *arguments, const Option *option);
int64_t option_integer(const Arguments *arguments, const Option *option);
double option_real(const Arguments *arguments, const Option *option);
uint64_t option_list(const Arguments *arguments,
                     const Option *option); /* a bit for each number or choice */
int option_choice(const Arguments *arguments, const Option *option); /* from 0; -1 for none */

/* The choices of a list in the order given, from 0; -1 after the last. */
int option_nth_choice(const Arguments *arguments, const Option *option, int nth);

/* The values of an option that repeats, from 0; NULL after the last. */
const char *option_nth(const Arguments *arguments, const Option *option, size_t nth);

/* Adds the numbers that have a bit in a list, with commas between. */
void option_list_format(uint64_t list, Buffer *out);

/* Every option of the list that has a value, presets too, as flags: "--max-order 32". Equal
 * settings give equal text. arguments_parse reads it back, leaving alone what is set already. */
void arguments_format(const Arguments *arguments, OptionList options, Buffer *out);
bool arguments_parse(Arguments *arguments, OptionList options, const char *text, Error *error);

#endif
