/* The flags of every command that reads a file. */
#ifndef LUDEX_READ_FLAGS_H
#define LUDEX_READ_FLAGS_H

#include "ludex/base/options.h"

extern const Option delimiter_option, quote_option, comment_option, encoding_option, skip_option,
    header_option, no_header_option, records_option;

#define READER_OPTIONS                                                                             \
    &delimiter_option, &quote_option, &comment_option, &encoding_option, &skip_option,             \
        &header_option, &no_header_option

/* Sets `mark` to the character that the option names, if it was given: "tab", "none", ";". */
bool option_mark(const Arguments *arguments, const Option *option, char *mark, Error *error);

#endif
