/* The flags of `ludex serve`, which ludex-serve reads too. */
#ifndef LUDEX_CLI_COMMAND_SERVE_H
#define LUDEX_CLI_COMMAND_SERVE_H

#include "ludex/base/options.h"

extern const Option port_option, open_option, workers_option, time_limit_option,
    memory_limit_option;

#endif
