/* CSV and TSV. */
#ifndef LUDEX_WRITE_DELIMITED_H
#define LUDEX_WRITE_DELIMITED_H

#include "ludex/write/writer.h"

Writer *delimited_writer(Error *error);

#endif
