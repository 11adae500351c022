/* The table for people. */
#ifndef LUDEX_WRITE_ALIGNED_H
#define LUDEX_WRITE_ALIGNED_H

#include "ludex/write/writer.h"

Writer *aligned_writer(Error *error);

#endif
