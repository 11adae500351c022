#include "ludex/cli/shell.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/schema.h"
#include "ludex/catalog/statement.h"
#include "ludex/catalog/suggest.h"
#include "ludex/catalog/user_table.h"
#include "ludex/cli/cli.h"
#include "ludex/cli/command.h"
#include "ludex/cli/help.h"
#include "ludex/cli/parse.h"
#include "ludex/query/attach.h"
#include "ludex/query/saved.h"
#include "ludex/read/flags.h"

static bool is_command(const char *text) {
    return (text[0] == '.' || text[0] == '@') && !is_digit(text[1]);
}

bool shell_is_complete(const char *text) {
    AUTO(buffer_free) Buffer statement = {0};
    const char *start = sql_skip_blanks(text);
    if (!*start) return !strstr(text, "/*") || strstr(text, "*/");
    for (const char *end = start; *start;) {
        if (is_command(start)) {
            start = end = sql_skip_blanks(start + strcspn(start, "\n"));
            continue;
        }
        end = strchr(end, ';');
        if (!end) return false;
        end++;
        statement.length = 0;
        buffer_add(&statement, start, (size_t)(end - start));
        if (sqlite3_complete(buffer_text(&statement))) start = end = sql_skip_blanks(end);
    }
    return true;
}

static bool may_write(const Shell *shell) {
    return option_given(&shell->call->arguments, &write_option);
}

static bool run_statement(Call *call, Error *error) {
    return script_step(call->shell->script, call->destination.rows, error);
}

static const Command statement_command = {.rows = ROWS_WHOLE, .run = run_statement};

static const Command help_command = {.run = print_shell_help};

/* The shell's own flags for numbers and formats hold for whatever does not give its own. */
static bool inherit_flags(const Shell *shell, Call *call, Error *error) {
    const Arguments *own = &shell->call->arguments;
    const bool rounds = first_given(&call->arguments, OPTIONS(&digits_option, &decimals_option));
    const bool to_screen = call->command->rows != ROWS_OWN &&
                           !first_given(&call->arguments, OPTIONS(&format_option, &output_option));
    for (size_t i = 0; i < own->setting_count; i++) {
        const Option *option = own->settings[i].option;
        const bool is_rounding = option == &digits_option || option == &decimals_option;
        const bool inherited = is_rounding ? !rounds : option == &format_option && to_screen;
        if (inherited &&
            !arguments_set(&call->arguments, option, span_of(own->settings[i].text), error))
            return false;
    }
    return true;
}

/* `text` starts with its dot or @. The call keeps pointers into `line`. */
static bool parse_line(Span text, Line *line, Call *call, Error *error) {
    Span rest = span_trim(span_after(text, 1));
    if (rest.length > 0 && rest.start[rest.length - 1] == ';') rest.length--;
    AUTO(buffer_free) Buffer typed = {0};
    buffer_printf(&typed, "%s%.*s", *text.start == '@' ? "sql @" : "", (int)rest.length,
                  rest.start);
    if (!buffer_check(&typed, error) || !line_split(buffer_text(&typed), line, error)) return false;
    const int count = line->count - !*line->words[line->count - 1];
    const bool wants_help = count == 0 || (count == 1 && same_text(line->words[0], "help"));
    if (wants_help) call->command = &help_command;
    else if (!call_parse(call, count, line->words, error)) return false;
    const Option *fixed = first_given(
        &call->arguments, OPTIONS(&db_option, &wait_option, &write_option, &attach_option));
    if (fixed) return FAIL(error, "--%s is for starting the shell", fixed->name);
    if (option_given(&call->arguments, &into_option))
        return FAIL(error, "--into is not for the shell; with --write, use CREATE TABLE ... AS");
    return true;
}

static void call_free(Call *call) { arguments_free(&call->arguments); }

/* Answers the line of a command, or if that is empty the script's next statement. */
static bool answer(Shell *shell, Span command, Error *error) {
    AUTO(line_free) Line line = {0};
    AUTO(call_free)
    Call call = {.commands = &shell->commands,
                 .context = shell->call->context,
                 .catalog = shell->call->catalog,
                 .destination.result = &shell->result,
                 .shell = shell};
    if (command.length == 0) call.command = &statement_command;
    else if (!parse_line(command, &line, &call, error)) return false;
    if (call.command && !inherit_flags(shell, &call, error)) return false;
    return cli_answer(&call, error);
}

static bool run_next(Shell *shell, Error *error) {
    Script *script = shell->script;
    const size_t start = script->at;
    const char *text = buffer_text(&script->sql->text) + start;
    const Span command = {text, is_command(text) ? strcspn(text, "\r\n") : 0};
    script->at += command.length;
    const double began = seconds_now();
    const bool timed = shell->timing;
    if (answer(shell, command, error)) {
        if (timed && shell->timing)
            context_note(shell->call->context, "%.3f s", seconds_now() - began);
        return true;
    }
    if (command.length == 0) return false; /* a statement names its own place */
    error->place = 0;                      /* any place was in other text */
    const bool alone = start == 0 && !script_has_more(script);
    if (alone || error->kind == ERROR_CANCELLED || error->kind == ERROR_PIPE_CLOSED) return false;
    return user_sql_place(script->sql, start, error);
}

/* Opens the catalog, unless a transaction is open, and keeps the commands from closing it. */
static bool hold_catalog(Shell *shell, Error *error) {
    Catalog *catalog = shell->call->catalog;
    const Access access = may_write(shell) ? ACCESS_CREATE : ACCESS_READ_IF_THERE;
    catalog->held = false;
    const bool ok = catalog_in_transaction(catalog) ||
                    catalog_open_with(catalog, access, &shell->call->arguments, error);
    catalog->held = true;
    return ok;
}

static bool run_script(Shell *shell, const UserSql *sql, Error *error) {
    static const Arguments none;
    AUTO(script_free)
    Script script = {shell->call->catalog,  sql, &none, may_write(shell), .giving = GIVE_EACH,
                     .typed = shell->typing};
    Script *outer = shell->script;
    shell->script = &script;
    bool ok = buffer_check(&sql->text, error);
    while (ok && !shell->quitting && script_has_more(&script))
        ok = hold_catalog(shell, error) && run_next(shell, error);
    shell->script = outer;
    return ok && script_finish(&script, error);
}

/* After a failure, says what was undone that the user may take for done. */
static void tell_of_rollback(Shell *shell, Error *error) {
    Catalog *catalog = shell->call->catalog;
    if (catalog->users_transaction && !catalog_in_transaction(catalog)) {
        catalog->users_transaction = false;
        context_note(catalog->context,
                     "SQLite has rolled back the whole transaction, and none is open now");
    } else if (catalog->users_transaction || !may_write(shell)) {
        return;
    } else if (error->kind == ERROR_PIPE_CLOSED) {
        /* A reader that left early cut the script short, which must not pass for success. */
        error_set(error, "the output was closed before the script ended, so nothing was changed");
    } else if (shell->typing && catalog->changed) {
        context_note(catalog->context, "the statements entered with this one were rolled back too");
    }
}

bool shell_run(Shell *shell, const UserSql *sql, Error *error) {
    Catalog *catalog = shell->call->catalog;
    catalog->changed = false;
    bool ok = hold_catalog(shell, error) && run_script(shell, sql, error);
    catalog->held = false;
    const bool own_is_open = catalog_in_transaction(catalog) && !catalog->users_transaction;
    if (ok && own_is_open && may_write(shell)) ok = catalog_commit(catalog, error);
    if (!ok) tell_of_rollback(shell, error);
    catalog_rest(catalog);
    return ok;
}

/* The pattern of .tables or .schema, or NULL. */
static Cell pattern_of(const Call *call) {
    return cell_text(call->arguments.word_count > 0 ? call->arguments.words[0] : NULL);
}

static bool run_tables(Call *call, Error *error) {
    AUTO(buffer_free) Buffer sql = {0};
    buffer_printf(&sql, "SELECT name FROM (%s) WHERE ?1 IS NULL OR name LIKE ?1",
                  internal_sql("public_names"));
    return cursor_pour(
        catalog_select(call->catalog, buffer_text(&sql), VALUES(pattern_of(call)), error),
        call->destination.rows, error);
}

static bool run_schema(Call *call, Error *error) {
    const Cell pattern = pattern_of(call);
    AUTO(cursor_release)
    Cursor *rows =
        catalog_select(call->catalog, internal_sql("definitions"), VALUES(pattern), error);
    Output *output = call->destination.output;
    for (const Cell *row; (row = cursor_next(rows));) {
        output_add_lines(output, as_text(row[0]));
        buffer_add_char(&output->pending, '\n');
    }
    if (!cursor_check(rows, error)) return false;
    const bool found = output->pending.length > 0 || pattern.type == CELL_NULL;
    return found || fail_no_view(call->catalog, as_text(pattern), error);
}

static bool run_export(Call *call, Error *error) {
    Result *result = &call->shell->result;
    Destination *destination = &call->destination;
    if (!result->columns) return FAIL(error, "there is no result to export yet; run a query first");
    destination->result = NULL;
    if (!destination_open(destination, call->arguments.words[0], error)) return false;
    if (!result_pour(result, destination->rows, error)) return false;
    if (!destination_finish(destination, error)) return false;
    context_note(call->context, "wrote %s row%s to %s", with_commas(result->rows.rows).text,
                 plural(result->rows.rows), destination->output->name);
    return true;
}

static bool run_read(Call *call, Error *error) {
    enum { DEEPEST = 16 };
    Shell *shell = call->shell;
    if (shell->depth == DEEPEST)
        return FAIL(error, "files read each other more than the limit of %d deep", DEEPEST);
    AUTO(user_sql_free) UserSql sql = {0};
    const char *encoding = option_text(&call->arguments, &encoding_option);
    if (!user_sql_read_file(&sql, call->context, call->arguments.words[0], encoding, error))
        return false;
    shell->depth++;
    const bool ok = run_script(shell, &sql, error);
    shell->depth--;
    return ok;
}

static bool run_timer(Call *call, Error *error) {
    const char *word = call->arguments.word_count > 0 ? call->arguments.words[0] : NULL;
    if (word && !is_one_of(word, "on off"))
        return FAIL(error, ".timer takes on or off, not '%.40s'", word);
    call->shell->timing = word ? same_name(word, "on") : !call->shell->timing;
    if (!word) context_note(call->context, "the timer is %s", call->shell->timing ? "on" : "off");
    return true;
}

static bool run_quit(Call *call, Error *error) {
    (void)error;
    call->shell->quitting = true;
    return true;
}

static const Command own_commands[] = {
    {.usage = {.name = "tables",
               .words = "[PATTERN]",
               .most_words = 1,
               .summary = "Name the views and tables, or those LIKE a pattern.",
               .example.command = ".tables horse%"},
     .access = ACCESS_READ,
     .rows = ROWS_TRIMMED,
     .run = run_tables},
    {.usage = {.name = "schema",
               .words = "[PATTERN]",
               .most_words = 1,
               .summary = "Show the SQL that makes them.",
               .example.command = ".schema dobble_decks"},
     .access = ACCESS_READ,
     .rows = ROWS_WHOLE,
     .run = run_schema},
    {.usage = {.name = "export",
               .words = "FILE",
               .least_words = 1,
               .most_words = 1,
               .summary = "Write the whole of the last result, in any format.",
               .example.command = ".export boards.xlsx"},
     .rows = ROWS_OWN,
     .run = run_export},
    {.usage = {.name = "read",
               .words = "FILE",
               .least_words = 1,
               .most_words = 1,
               .summary = "Run the script in a file.",
               .example.command = ".read report.sql",
               .options = OPTIONS(&encoding_option)},
     .run = run_read},
    {.usage = {.name = "timer",
               .words = "[on|off]",
               .most_words = 1,
               .summary = "Tell how long each statement takes.",
               .example.command = ".timer on"},
     .run = run_timer},
    {.usage = {.name = "quit",
               .words = "",
               .summary = "Leave the shell, as Ctrl-D does.",
               .example.command = ".quit"},
     .run = run_quit},
    {.usage =
         {.name = "exit", .words = "", .summary = "The same as .quit.", .example.command = ".exit"},
     .unlisted = true,
     .run = run_quit},
};

/* Of ludex's commands, the shell has those that give rows. */
bool shell_init(Shell *shell, Error *error) {
    const Commands *all = shell->call->commands;
    Command *at = allocate(all->count + COUNT_OF(own_commands), sizeof(Command), error);
    if (!at) return false;
    size_t count = COUNT_OF(own_commands);
    memcpy(at, own_commands, sizeof own_commands);
    for (size_t i = 0; i < all->count; i++)
        if (command_gives_rows(&all->at[i])) at[count++] = all->at[i];
    shell->commands = (Commands){.at = at, .count = count};
    return true;
}

void shell_free(Shell *shell) {
    free((Command *)shell->commands.at);
    result_free(&shell->result);
}
