/* From the output flags to a sink. With --into the rows go to a table; otherwise
 *
 *     rows -> [--columns and --limit] -> [the shell's result] -> [a relay] -> writer -> output */
#ifndef LUDEX_CLI_DESTINATION_H
#define LUDEX_CLI_DESTINATION_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/rows/spool.h"
#include "ludex/write/writer.h"

extern const Option output_option;
extern const OptionList output_options;

/* The caller sets the first three fields. It may be opened again after it is closed. */
typedef struct {
    Catalog *catalog;
    const Arguments *arguments;
    Result *result; /* in a shell, where what is shown is kept; else NULL */

    Sink *rows;      /* takes the command's rows, and owns every sink that they then pass through */
    Writer *writer;  /* the last of those sinks, which writes to `output`; NULL with --into */
    Output *output;  /* NULL with --into */
    bool pictured;   /* a picture in `output` stands for the rows, which are dropped */
    int64_t guarded; /* cells that got an apostrophe, in all that has been finished */
} Destination;

/* Refuses output flags that do not go together. */
bool destination_check_flags(const Arguments *arguments, Error *error);

/* A NULL path, or "-", is standard output. With --into the catalog must be closed, both here and
 * at the finish. */
bool destination_open(Destination *destination, const char *path, Error *error);

/* Names the sheet that the next rows start, if they go to a workbook. */
void destination_set_title(Destination *destination, const char *title);

/* For a command with ROWS_TRIMMED: whether the rows would be laid out for a person just as they
 * come, so that a command may write something better to `output` instead. */
bool destination_is_for_reading(const Destination *destination);

bool destination_finish(Destination *destination, Error *error);
void destination_close(Destination *destination);

/* Once, after all is written: the note on guarded cells, if there were any. */
void destination_tell(const Destination *destination);

#endif
