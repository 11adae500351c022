/* Standard output on a terminal: through $PAGER, if it turns out longer than the screen. */
#ifndef LUDEX_WRITE_PAGER_H
#define LUDEX_WRITE_PAGER_H

#include "ludex/write/output.h"

/* Takes over `screen`, also when it fails. Where there is no pager to use, it gives that back. */
Output *pager_output(Output *screen, Error *error);

#endif
