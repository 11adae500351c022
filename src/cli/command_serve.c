#include "ludex/cli/command_serve.h"

#include "ludex/cli/hand_over.h"

const Option port_option = {.name = "port",
                            .kind = OPTION_INTEGER,
                            .value = "N",
                            .preset = "5839",
                            .most = UINT16_MAX,
                            .help = "where to listen on 127.0.0.1; 0 picks a free port"};
const Option open_option = {.name = "open", .help = "also open it in your browser"};
const Option workers_option = {.name = "workers",
                               .kind = OPTION_INTEGER,
                               .value = "N",
                               .preset = "4",
                               .least = 1,
                               .most = 64,
                               .help =
                                   "answer this many requests at a time; the rest wait in order"};
const Option time_limit_option = {.name = "time-limit",
                                  .kind = OPTION_REAL,
                                  .value = "SECONDS",
                                  .preset = "30",
                                  .least = 1,
                                  .most = 86400,
                                  .help = "stop a request that takes longer"};
const Option memory_limit_option = {.name = "memory-limit",
                                    .kind = OPTION_INTEGER,
                                    .value = "MB",
                                    .preset = "500",
                                    .least = 50,
                                    .most = 1000000,
                                    .help = "stop a request that takes more memory"};

static bool run_serve(Call *call, Error *error) {
    return hand_over(call, "ludex-serve", "libmicrohttpd-dev and what ludex-draw needs", error);
}

const Command serve_command = {
    .usage = {.name = "serve",
              .words = "",
              .summary = "Browse the catalog, and use the tools, in a web browser.",
              .details =
                  "It prints its address, and runs until Ctrl-C. Only this machine can "
                  "reach it, and it never changes the catalog. Together the requests may take "
                  "--workers times --memory-limit, which is usually 2,000 MB.",
              .example = "ludex serve --open",
              .options = OPTIONS(&port_option, &open_option, &workers_option, &time_limit_option,
                                 &memory_limit_option)},
    .run = run_serve,
};
