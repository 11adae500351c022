#include "ludex/cli/cli.h"

#include "ludex/base/stop.h"
#include "ludex/catalog/open.h"
#include "ludex/cli/console.h"
#include "ludex/cli/help.h"
#include "ludex/cli/parse.h"
#include "ludex/query/attach.h"
#include "ludex/query/query.h"
#include "ludex/read/flags.h"
#include "ludex/read/typing.h"
#include "ludex/write/file.h"

static bool print_version(Error *error) {
    AUTO(buffer_free) Buffer text = {0};
    buffer_printf(&text, "ludex %s (SQLite %s, catalog format %d)\n", LUDEX_VERSION,
                  sqlite3_libversion(), CATALOG_FORMAT);
    return print_text(&text, error);
}

static bool check_reading_flags(const Call *call, Error *error) {
    const Option *given =
        first_given(&call->arguments, OPTIONS(&delimiter_option, &quote_option, &comment_option,
                                              &skip_option, &header_option, &no_header_option,
                                              &decimal_option, &thousands_option, &null_option));
    if (!given || option_given(&call->arguments, &attach_option)) return true;
    return FAIL(error, "--%s is for reading the files of --attach%s", given->name,
                given == &decimal_option ? "; did you mean --decimals or --decimal-comma?" : "");
}

/* Checks the flags, and opens what the command says that it needs. */
static bool set_up(Call *call, Error *error) {
    const Command *command = call->command;
    const Arguments *arguments = &call->arguments;
    Destination *destination = &call->destination;
    if (option_given(arguments, &threads_option))
        call->context->threads = (int)option_integer(arguments, &threads_option);
    destination->catalog = call->catalog;
    destination->arguments = arguments;
    if (command->attaches && !check_reading_flags(call, error)) return false;
    if (command->rows != ROWS_NONE && !destination_check_flags(arguments, error)) return false;
    const char *path = option_text(arguments, &output_option);
    if (command_gives_rows(command) && !destination_open(destination, path, error)) return false;
    if (command->rows == ROWS_TRIMMED) {
        destination->rows = trim_as_flagged(destination->rows, arguments, error);
        if (!destination->rows) return false;
    }
    if (command->access == ACCESS_NONE) return true;
    return catalog_open_with(call->catalog, command->access, arguments, error);
}

static bool run_command(Call *call, Error *error) {
    bool ok = set_up(call, error) && call->command->run(call, error);
    /* The lock goes before the last rows do, which may wait long on a pager. */
    catalog_close(call->catalog);
    if (ok && command_gives_rows(call->command)) ok = destination_finish(&call->destination, error);
    destination_close(&call->destination);
    if (ok) destination_tell(&call->destination);
    else if (call->committed && error->kind != ERROR_PIPE_CLOSED)
        context_note(call->context, "the changes were kept; only the rows could not be given");
    return ok;
}

bool cli_answer(Call *call, Error *error) {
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
    const bool parsed = call_parse(&call, count, words, &error);
    console.quiet = option_given(&call.arguments, &quiet_option);
    Catalog catalog = catalog_named_in(&call);
    call.catalog = &catalog;
    const bool ok = parsed && cli_answer(&call, &error);
    arguments_free(&call.arguments);
    return console_finish(&console, ok ? NULL : &error);
}

int cli_main(const Commands *commands, int count, char *const *words) {
    const int status = cli_request(commands, count, words);
    if (status > STATUS_SIGNAL) stop_by_signal(status - STATUS_SIGNAL);
    return status;
}
