/* An Excel workbook. */
#ifndef LUDEX_WRITE_WORKBOOK_H
#define LUDEX_WRITE_WORKBOOK_H

#include "ludex/write/writer.h"

Writer *workbook_writer(Error *error);

#endif
