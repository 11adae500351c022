#include "ludex/cube/options.h"

#include "ludex/cube/assembly.h"

const Option sizes_option = {
    .name = "sizes",
    .kind = OPTION_LIST,
    .value = "N,N...",
    .preset = "3,4,6",
    .least = 3,
    .most = MAX_LABELLED,
    .help = "list the assemblies of this many cubes; size 5 adds 188,956",
};
