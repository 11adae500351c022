#include "ludex/cli/cli.h"

#include "ludex/catalog/open.h"
#include "ludex/cli/command.h"
#include "ludex/cli/console.h"
#include "ludex/cli/groups.h"
#include "ludex/cli/help.h"
#include "ludex/cli/parse.h"
#include "ludex/write/file.h"

#include <signal.h>

static bool print_version(Error *error) {
    Buffer text = {0};
    buffer_printf(&text, "ludex %s (SQLite %s, catalog format %d)\n", LUDEX_VERSION,
                  sqlite3_libversion(), CATALOG_FORMAT);
    const bool ok = print_text(&text, error);
    buffer_free(&text);
    return ok;
}

static bool run_command(Call *call, Error *error) {
    const Command *command = call->command;
    const Arguments *arguments = &call->arguments;
    if (option_given(arguments, &threads_option))
        call->context->threads = (int)option_integer(arguments, &threads_option);
    call->catalog = catalog_named_in(call);
    call->destination = (Destination){.catalog = &call->catalog, .arguments = arguments};

    const bool gives_rows = command->rows == ROWS_TRIMMED || command->rows == ROWS_WHOLE;
    bool ok =
        (command->rows == ROWS_NONE || destination_check_flags(arguments, error)) &&
        (!gives_rows ||
         destination_open(&call->destination, option_text(arguments, &output_option), error)) &&
        (command->rows != ROWS_TRIMMED || destination_trim(&call->destination, error)) &&
        (command->access == ACCESS_NONE || catalog_open(&call->catalog, command->access, error)) &&
        command->run(call, error);
    /* The lock goes before the last rows do, which may wait long on a pager. */
    catalog_close(&call->catalog);
    ok = ok && (!gives_rows || destination_finish(&call->destination, error));
    destination_close(&call->destination);
    if (ok) destination_tell(&call->destination);
    return ok;
}

static bool answer(Call *call, Error *error) {
    if (call->command && call->command->hands_over) return call->command->run(call, error);
    if (option_given(&call->arguments, &version_option)) return print_version(error);
    if (option_given(&call->arguments, &help_option)) return print_help(call, error);
    if (call->command) return run_command(call, error);
    return print_help(call, error) &&
           FAIL(error, "name one of these %s", call->family ? "tools" : "commands");
}

int cli_request(const Commands *commands, int count, char *const *words) {
    Console console;
    console_init(&console);
    Call call = {.commands = commands, .context = &console.context};
    Error error;
    bool ok = call_parse(&call, count, words, &error);
    console.quiet = option_given(&call.arguments, &quiet_option);
    ok = ok && answer(&call, &error);
    arguments_free(&call.arguments);
    return console_finish(&console, ok ? NULL : &error);
}

int cli_main(const Commands *commands, int count, char *const *words) {
    const int status = cli_request(commands, count, words);
    if (status > STATUS_SIGNAL) raise(status - STATUS_SIGNAL);
    return status;
}
