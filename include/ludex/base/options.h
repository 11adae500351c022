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
    const char *name; /* without the dashes */
    char letter;      /* its short form, if it has one */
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

/* How a command or tool is called. */
typedef struct {
    const char *name;
    const char *words; /* what follows the name: "VIEW", "[FAMILY...]" */
    size_t least_words, most_words;
    const char *summary; /* one line */
    const char *details; /* paragraphs, a line each */
    const char *example;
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

/* The values of an option that repeats, from 0; NULL after the last. */
const char *option_nth(const Arguments *arguments, const Option *option, size_t nth);

/* Every option of the list that has a value, presets too, as flags: "--max-order 32". Equal
 * settings give equal text. arguments_parse reads it back, leaving alone what is set already. */
void arguments_format(const Arguments *arguments, OptionList options, Buffer *out);
bool arguments_parse(Arguments *arguments, OptionList options, const char *text, Error *error);

#endif
