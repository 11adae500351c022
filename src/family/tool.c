#include "ludex/family/tool.h"

#include "ludex/base/random.h"

#include <inttypes.h>

const Option seed_option = {
    .name = "seed",
    .kind = OPTION_INTEGER,
    .value = "S",
    .most = INT64_MAX,
    .help = "the same seed gives the same result, and another seed another",
};

static bool run_without_presets(const Tool *tool, ToolCall *call, Error *error) {
    const Arguments *given = call->arguments;
    Arguments plain = *given;
    plain.presets = NULL;
    call->arguments = &plain;
    Error second;
    const bool ok = tool->run(call, &second);
    call->arguments = given;
    if (!ok) {
        if (second.kind == ERROR_CANCELLED) *error = second;
        return false;
    }
    context_note(call->context, "%s has no rows for that condition: %s", tool->usage.name,
                 error->message);
    return true;
}

bool tool_run(const Tool *tool, ToolCall *call, Error *error) {
    const bool begins_itself = tool->spreads && !call->from_sql;
    call->rows->extras = call->rows->takes_extras ? tool->extras : 0;
    const size_t width = tool->width + call->rows->extras;
    if (!begins_itself && !sink_begin(call->rows, tool->columns, width, error)) return false;
    if (tool->run(call, error)) return true;
    if (error->kind == ERROR_CANCELLED || call->rows->rows > 0) return false;
    return call->arguments->presets && run_without_presets(tool, call, error);
}

void tool_sql_name(const Tool *tool, Buffer *out) {
    for (const char *c = tool->usage.name; *c; c++) buffer_add(out, is_word(*c) ? c : "_", 1);
}

bool tool_word_is_file(const ToolCall *call, const char *word) {
    return !call->from_sql && names_file(call->context, word);
}

bool tool_word_failed(const ToolCall *call, const char *word, Error *error) {
    const char *dot = strrchr(word, '.');
    const bool has_extension =
        dot && dot > word && is_letter(dot[1]) && is_letter(dot[2]) && strlen(dot) <= 5;
    if (has_extension && !strchr(word, '\n'))
        error_set(error,
                  call->from_sql ? "SQL reads no files; pass the text itself, not %.200s"
                                 : "there is no file %.200s",
                  word);
    return false;
}

void tool_note_unused(const ToolCall *call, const Option *option, const char *needs) {
    if (option_given(call->arguments, option))
        context_note(call->context, "--%s does nothing without %s", option->name, needs);
}

uint64_t tool_fresh_seed(ToolCall *call) {
    if (option_given(call->arguments, &seed_option))
        return (uint64_t)option_integer(call->arguments, &seed_option);
    if (call->drew_seed) return call->seed; /* SQL may run one call again, for more of its rows */
    call->drew_seed = true;
    call->seed = scramble_bits((uint64_t)(seconds_now() * 1e9)) % 1000000000;
    context_note(call->context, "--seed %" PRIu64 " gives this again", call->seed);
    return call->seed;
}

bool tool_open_word(const ToolCall *call, const char *word, const char *name, Reader *reader,
                    Error *error) {
    if (tool_word_is_file(call, word))
        return reader_open(reader, call->context, word, NULL, call->arguments, error);
    const Span text = span_of(word);
    return reader_open(reader, call->context, name, &text, call->arguments, error);
}

const Option *tool_input_option(const Tool *tool, int input) {
    int own = 0;
    while (tool->usage.options && tool->usage.options[own]) own++;
    const int number = input - (int)tool->sql_words;
    if (number < 0 || number > own) return NULL;
    const int place = own - tool->later_options; /* of the SQL option */
    /* With no options of its own, the list may be NULL. */
    if (number == place || own == 0) return tool->sql_option;
    return tool->usage.options[number < place ? number : number - 1];
}

void tool_input_name(const Tool *tool, int input, Buffer *out) {
    const Option *option = tool_input_option(tool, input);
    buffer_add_text(out, option ? "arg_" : "argument");
    if (!option && input > 0) buffer_printf(out, "_%d", input + 1);
    for (const char *c = option ? option->name : ""; *c; c++)
        buffer_add(out, *c == '-' ? "_" : c, 1);
}
