/* The command line, every flag's value, and users' SQL. The input is a line as a shell takes it,
 * without "ludex". To help the fuzzer along, \1 and a byte stand for a command's example, and \2
 * and a byte for one of that command's flags. No file is read or written. */
#include "target.h"

#include "ludex/catalog/families.h"
#include "ludex/cli/cli.h"
#include "ludex/cli/command.h"
#include "ludex/cli/parse.h"
#include "ludex/query/describe.h"
#include "ludex/query/host.h"
#include "ludex/query/look_up.h"
#include "ludex/query/query.h"
#include "ludex/query/saved.h"
#include "ludex/query/vocabulary.h"
#include "ludex/write/writer.h"

static Commands commands;

static void expand(Span input, Buffer *typed) {
    const Command *command = &query_command;
    for (size_t i = 0; i < input.length; i++) {
        const char c = input.start[i];
        const size_t pick = i + 1 < input.length ? (uint8_t)input.start[i + 1] : 0;
        OptionGroup groups[MAX_GROUPS];
        if (c == '\1') {
            command = &commands.at[pick % commands.count];
            AUTO(buffer_free) Buffer example = {0};
            example_format(&command->usage.example, &example);
            buffer_printf(typed, "%s ", buffer_text(&example) + strlen("ludex "));
        } else if (c == '\2') {
            const OptionList list = groups[pick / 16 % command_groups(command, groups)].options;
            size_t flags = 0;
            while (list && list[flags]) flags++;
            if (flags) buffer_printf(typed, " --%s ", list[pick % 16 % flags]->name);
        } else {
            buffer_add_char(typed, c);
        }
        i += c == '\1' || c == '\2';
    }
}

static bool plan_all(const Arguments *arguments, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && families[i]; i++) {
        Plan plan = {0};
        ok = !first_given(arguments, families[i]->options) ||
             families[i]->plan(arguments, &plan, error);
        buffer_free(&plan.completeness);
    }
    return ok;
}

static bool run(Call *call, Catalog *catalog, Sink *rows, Error *error) {
    const Command *command = call->command;
    Arguments *arguments = &call->arguments;
    const char *word = arguments->word_count ? arguments->words[0] : "";
    ToolCall tool_call = {call->context, arguments, rows, .from_sql = true};
    if (command->tool) return tool_run(command->tool, &tool_call, error);
    if (command->run == generate_command.run) return plan_all(arguments, error);
    if (command->run == query_command.run)
        return catalog_query(catalog, word, arguments, rows, error);
    if (command->run == describe_command.run) return catalog_describe(catalog, word, rows, error);
    Dossier dossier = {0};
    UserSql sql = {0};
    if (word[0] != '@') user_sql_add(&sql, "the SQL", span_of(word));
    const bool ok = command->run == show_command.run
                        ? catalog_look_up(catalog, word, &dossier, error)
                        : (word[0] != '@' || saved_load(&sql, call->context, word, error)) &&
                              catalog_sql(catalog, &sql, arguments, rows, error);
    dossier_free(&dossier);
    user_sql_free(&sql);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static Context context;
    static Catalog catalog;
    Error error = {0};
    context_init(&context);
    if (!commands.at && !(commands.at = ludex_commands(&commands.count, &error))) abort();
    if (!catalog.db) catalog = catalog_with_functions(&context, "/", 0);
    if (!catalog.db && !vocabulary_open(&catalog, &error)) abort();
    sqlite3_limit(catalog.db, SQLITE_LIMIT_LENGTH, 1 << 20);
    impatient_context(&context);
    error = (Error){0};

    Buffer typed = {0};
    expand((Span){(const char *)bytes, size}, &typed);
    Line line;
    Call call = {.commands = &commands, .context = &context};
    Output output = {.context = &context, .name = "memory"};
    Sink *rows = NULL;
    bool ok = line_split(buffer_text(&typed), &line, &error) &&
              call_parse(&call, line.count - !*line.words[line.count - 1], line.words, &error);
    if (ok && call.command && !option_given(&call.arguments, &help_option) &&
        !option_given(&call.arguments, &version_option)) {
        const Style style = {.format = (Format)(size % FORMAT_XLSX), .digits = 15};
        ok = (rows = writer_open(&output, style, &error)) && run(&call, &catalog, rows, &error) &&
             (rows->width == 0 || sink_end(rows, &error));
    }
    expect_a_reason(ok, &error);
    sink_free(rows);
    output_close(&output);
    arguments_free(&call.arguments);
    line_free(&line);
    buffer_free(&typed);
    return 0;
}
