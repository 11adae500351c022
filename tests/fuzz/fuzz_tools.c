/* Every parser behind a tool. The first byte picks the tool, and whether the rest is its argument
 * or a file; either way it gives rows or an error with a message. */
#include "target.h"

#include "ludex/catalog/families.h"
#include "ludex/rows/table.h"

#include <stdio.h>
#include <unistd.h>

static const Tool *pick_tool(size_t number) {
    const Tool *tools[64];
    size_t count = 0;
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++)
            if ((*tool)->sql_words == 1 || option_find((*tool)->usage.options, span_of("names")))
                tools[count++] = *tool;
    return count ? tools[number % count] : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static FILE *file;
    if (size == 0 || (!file && !(file = tmpfile()))) return 0;
    const Tool *tool = pick_tool(bytes[0] / 2);
    const bool as_file = bytes[0] % 2;
    char path[64];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    if (!tool || ftruncate(fileno(file), 0) != 0 ||
        pwrite(fileno(file), bytes + 1, size - 1, 0) < 0)
        abort();
    const Span word = as_file ? span_of(path) : (Span){(const char *)bytes + 1, size - 1};

    Context context;
    impatient_context(&context);
    Arguments arguments = {0};
    Table table = table_new();
    Error error = {0};
    ToolCall call = {
        .context = &context, .arguments = &arguments, .rows = &table.sink, .from_sql = !as_file};
    const bool given =
        tool->sql_words
            ? arguments_add_word(&arguments, word, &error)
            : arguments_set(&arguments, option_find(tool->usage.options, span_of("names")), word,
                            &error);
    expect_a_reason(given && tool_run(tool, &call, &error), &error);
    table_free(&table);
    arguments_free(&arguments);
    context_free(&context);
    return 0;
}
