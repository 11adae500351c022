/* The formats that rows can be written in. */
#ifndef LUDEX_WRITE_FORMATS_H
#define LUDEX_WRITE_FORMATS_H

#include "ludex/write/writer.h"

/* The format that a file's name asks for; false if it asks for none. */
bool format_of_path(const char *path, Format *format);
const char *format_extension(Format format);

/* Ending the sink leaves its last bytes pending in `output`, which the caller finishes. */
Sink *writer_open(Output *output, Style style, Error *error);

#endif
