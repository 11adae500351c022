/* A tool is written once, as a function from arguments to rows. The command `ludex FAMILY TOOL`,
 * its --help and the SQL function FAMILY_TOOL all come from its descriptor. */
#ifndef LUDEX_FAMILY_TOOL_H
#define LUDEX_FAMILY_TOOL_H

#include "ludex/base/context.h"
#include "ludex/base/options.h"
#include "ludex/read/reader.h"
#include "ludex/rows/rows.h"

typedef struct ToolCall ToolCall;

struct ToolCall {
    Context *context;
    const Arguments *arguments;
    Sink *rows;
    bool from_sql;             /* then no word is a file's name, and notes may go unread */
    const char *only_filtered; /* in SQL, a column whose condition could not set its option */

    /* On a terminal, a tool may add a picture here, which is shown instead of its rows; else NULL.
     */
    Buffer *screen;

    /* On the command line, adds a column of the catalog's row with this label; else NULL. */
    bool (*look_up)(ToolCall *call, const char *label, const char *column, Buffer *out,
                    Error *error);
    void *host;
    bool drew_seed; /* tool_fresh_seed chose this one: */
    uint64_t seed;
};

typedef struct {
    Usage usage; /* its name is "FAMILY TOOL" */
    const Column *columns;
    size_t width;
    /* So many more columns follow those. A released tool keeps its columns, so these are given only
     * when --columns names them; in SQL they are hidden, as extra_NAME; a page shows them. */
    size_t extras;
    size_t sql_words; /* how many arguments its SQL function has */
    const Option
        *sql_option; /* one more for that function, which the command has from the reader */

    int later_options; /* how many of its last options came after that one, and so follow it */
    /* The options that mean the same as the columns of their names, so that in SQL a condition on
     * the column presets the option. None does once `sample_option` is given: the user then asks
     * for so many rows, and the condition picks among them. */
    OptionList column_options;
    const Option *sample_option;

    bool reads_files; /* on the command line it takes the reader's flags too */
    bool spreads; /* there it begins the sink itself, with its last column spread over several */
    bool (*run)(ToolCall *call, Error *error);
} Tool;

#define TOOL_COLUMNS(array) .columns = (array), .width = COUNT_OF(array)
#define TOOL_COLUMNS_AND_EXTRAS(array, count)                                                      \
    .columns = (array), .width = COUNT_OF(array) - (count), .extras = (count)

extern const Option seed_option;

/* Begins the sink and runs the tool. The arguments' presets are only wishes: if the tool fails
 * with them and works without, it runs without, and a note says why. */
bool tool_run(const Tool *tool, ToolCall *call, Error *error);

/* Adds "horse_odds". */
void tool_sql_name(const Tool *tool, Buffer *out);

/* In SQL a tool's inputs are its arguments and then its options. This gives NULL for an argument,
 * and after the last option. */
const Option *tool_input_option(const Tool *tool, int input);

/* "argument", "argument_2", "arg_scratch_by" */
void tool_input_name(const Tool *tool, int input, Buffer *out);

/* Whether a word stands for a file of such words: it names one, or is "-". */
bool tool_word_is_file(const ToolCall *call, const char *word);

/* For a word that could not be read as it stands: if it looks like a file's name, the error
 * becomes that there is no such file. Returns false. */
bool tool_word_failed(const ToolCall *call, const char *word, Error *error);

/* If the option was given, a note says that it does nothing without what it `needs`. */
void tool_note_unused(const ToolCall *call, const Option *option, const char *needs);

/* For a tool that should give something new each time: --seed, or else a new seed, which is told.
 */
uint64_t tool_fresh_seed(ToolCall *call);

/* Opens the file that a word names; or else the word itself, as text that is called `name`. */
bool tool_open_word(const ToolCall *call, const char *word, const char *name, Reader *reader,
                    Error *error);

#endif
