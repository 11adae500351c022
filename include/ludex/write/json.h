/* JSON and JSON Lines. */
#ifndef LUDEX_WRITE_JSON_H
#define LUDEX_WRITE_JSON_H

#include "ludex/write/writer.h"

Writer *json_writer(Error *error);

#endif
