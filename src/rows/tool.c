#include "ludex/rows/tool.h"

#include "ludex/rows/input.h"

const Option seed_option = {
    .name = "seed",
    .kind = OPTION_INTEGER,
    .value = "S",
    .preset = "1",
    .most = INT64_MAX,
    .help = "the same seed gives the same result, and another seed another",
};

bool tool_run(const Tool *tool, ToolCall *call, Error *error) {
    return ((tool->spreads && !call->from_sql) ||
            sink_begin(call->rows, tool->columns, tool->width, error)) &&
           tool->run(call, error);
}

void tool_sql_name(const Tool *tool, Buffer *out) {
    for (const char *c = tool->usage.name; *c; c++) buffer_add(out, is_word(*c) ? c : "_", 1);
}

bool tool_word_is_file(const ToolCall *call, const char *word) {
    return !call->from_sql && names_file(word);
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
