/* A Markdown table. */
#ifndef LUDEX_WRITE_MARKDOWN_H
#define LUDEX_WRITE_MARKDOWN_H

#include "ludex/write/writer.h"

Writer *markdown_writer(Error *error);

#endif
