/* `ludex shell`: a script from standard input, or on a terminal a prompt. */
#include "ludex/catalog/open.h"
#include "ludex/cli/complete.h"
#include "ludex/cli/console.h"
#include "ludex/cli/editor.h"
#include "ludex/cli/shell.h"
#include "ludex/query/attach.h"
#include "ludex/query/saved.h"
#include "ludex/query/vocabulary.h"
#include "ludex/read/flags.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    Shell shell;
    Buffer typed; /* the lines of a statement that goes on */
} Prompt;

static void complete_command_line(Prompt *prompt, Span line, Span word, Buffer *offers) {
    Call call = *prompt->shell.call;
    call.commands = &prompt->shell.commands;
    AUTO(buffer_free) Buffer typed = {0}, end = {0};
    buffer_printf(&typed, "ludex %s%.*s", *line.start == '@' ? "sql @" : "", (int)line.length - 1,
                  line.start + 1);
    buffer_add(&end, word.start, word.length);
    Completions found = {0};
    Error ignored;
    complete_line(&call, call.catalog, buffer_text(&typed), buffer_text(&end), &found, &ignored);
    const bool names_command = *line.start == '.' && word.start == line.start + 1;
    if (names_command && starts_with("help", buffer_text(&end))) buffer_add_text(offers, "help\n");
    buffer_add(offers, found.offers.bytes, found.offers.length);
    buffer_free(&found.offers);
}

static void complete_typing(void *state, const char *line, size_t cursor, size_t length,
                            Buffer *offers) {
    Prompt *prompt = state;
    Call *call = prompt->shell.call;
    Catalog *catalog = call->catalog;
    const double patience = catalog->patience;
    Error busy;
    catalog->patience = 0;
    const bool open = catalog_open_with(catalog, ACCESS_READ_IF_THERE, &call->arguments, &busy);
    catalog->patience = patience;
    AUTO(buffer_free) Buffer statement = {0};
    buffer_printf(&statement, "%s%s", buffer_text(&prompt->typed), line);
    const char *text = buffer_text(&statement);
    if (open && !statement.failed) {
        const Span word = {text + prompt->typed.length + cursor - length, length};
        const bool is_command = prompt->typed.length == 0 && cursor > 0 && strchr(".@", *text);
        if (is_command) complete_command_line(prompt, (Span){text, cursor}, word, offers);
        else complete_sql(catalog, text, word, offers);
    }
    catalog_rest(catalog);
}

/* The line with the fault, and a caret under it. */
static void point_at(const Buffer *typed, size_t offset) {
    const char *text = buffer_text(typed), *fault = text + offset, *start = fault;
    while (start > text && start[-1] != '\n') start--;
    AUTO(buffer_free) Buffer shown = {0};
    text_add_printable(&shown, (Span){start, (size_t)(fault - start)});
    const int column = (int)text_width(buffer_span(&shown));
    text_add_printable(&shown, (Span){fault, strcspn(fault, "\n")});
    fprintf(stderr, "  %s\n  %*s^\n", buffer_text(&shown), column, "");
}

/* Runs what is typed, if that is complete. False if a signal asks the program to end. */
static bool take_line(Prompt *prompt, Editor *editor, const char *line) {
    buffer_add_text(&prompt->typed, line);
    const Span typed = span_trim(buffer_span(&prompt->typed));
    AUTO(user_sql_free) UserSql sql = {0};
    user_sql_add(&sql, "the SQL", typed);
    if (!shell_is_complete(buffer_text(&sql.text))) return true;
    if (typed.length > 0) editor_remember(editor, typed);
    Error error;
    const bool ok = typed.length == 0 || shell_run(&prompt->shell, &sql, &error);
    const bool going_on = console_go_on((Console *)prompt->shell.call->context, ok ? NULL : &error);
    if (!ok && error.place > 0) point_at(&sql.text, error.place - 1);
    prompt->typed.length = 0;
    return going_on;
}

static const char *prompt_text(const Prompt *prompt) {
    if (prompt->typed.length > 0) return "  ...> ";
    return prompt->shell.call->catalog->users_transaction ? "ludex*> " : "ludex> ";
}

static bool converse(Prompt *prompt, Error *error) {
    Context *context = prompt->shell.call->context;
    const Catalog *catalog = prompt->shell.call->catalog;
    console_start_prompt();
    Editor *editor = editor_open(complete_typing, prompt, error);
    if (!editor) return false;
    context_note(context, "%s; end SQL with a semicolon, or type .help", catalog->path);
    bool going_on = true;
    while (going_on && !prompt->shell.quitting) {
        const char *line = editor_read(editor, prompt_text(prompt));
        if (!context_continue(context, error)) { /* Ctrl-C drops what was typed */
            prompt->typed.length = 0;
            going_on = console_go_on((Console *)context, NULL);
        } else if (line) {
            going_on = take_line(prompt, editor, line);
        } else {
            if (prompt->typed.length > 0)
                context_note(context, "what was typed last had no semicolon, and was not run");
            prompt->shell.quitting = true;
        }
    }
    editor_close(editor);
    if (catalog->users_transaction)
        context_note(context, "the open transaction had no COMMIT, and was rolled back");
    return going_on || FAIL(error, "interrupted");
}

static void prompt_free(Prompt *prompt) {
    buffer_free(&prompt->typed);
    shell_free(&prompt->shell);
}

static bool run_shell(Call *call, Error *error) {
    if (!destination_check_flags(&call->arguments, error)) return false;
    const bool typing = isatty(STDIN_FILENO);
    AUTO(prompt_free) Prompt prompt = {.shell = {.call = call, .typing = typing}};
    if (!shell_init(&prompt.shell, error)) return false;
    AUTO(user_sql_free) UserSql sql = {0};
    /* On a terminal an empty script comes first, so that a bad --db or --attach shows at once. */
    if (typing) return shell_run(&prompt.shell, &sql, error) && converse(&prompt, error);
    const char *encoding = option_text(&call->arguments, &encoding_option);
    return user_sql_read_file(&sql, call->context, "-", encoding, error) &&
           shell_run(&prompt.shell, &sql, error);
}

const Command shell_command = {
    .usage =
        {.name = "shell",
         .words = "",
         .summary = "Type SQL at a prompt, with history and Tab completion.",
         .details =
             "A statement ends with a semicolon. A line that starts with a dot is a command, such "
             "as .list, .describe VIEW or .export FILE; "
             ".help names them all. Piped input runs as a script, and stops at the first error.",
         .example.command = "shell --decimals 3",
         .options = OPTIONS(&write_option, &format_option, &digits_option, &decimals_option)},
    .attaches = true,
    .run = run_shell,
};
