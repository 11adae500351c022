#include "ludex/horse/entry.h"

#include "ludex/horse/board_cells.h"
#include "ludex/horse/board_file.h"

static bool is_one_lane(const ToolCall *call, const char *word) {
    Span rest = span_of(word), piece;
    int pieces = 0;
    while (span_next(&rest, "[](){} \t\r\n,;", &piece)) pieces++;
    const bool is_short = strlen(word) <= 6 || is_lane_pairs(word);
    return pieces <= 1 && is_short && !tool_word_is_file(call, word);
}

bool entries_visit(ToolCall *call, EntryVisitor *visit, void *state, Error *error) {
    const Arguments *arguments = call->arguments;
    Buffer text = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < arguments->word_count; i++) {
        const char *word = arguments->words[i];
        if (tool_word_is_file(call, word)) {
            ok = board_file_visit(call, word, visit, state, error);
            continue;
        }
        buffer_separate(&text, " ");
        buffer_add_text(&text, word);
        if (i + 1 < arguments->word_count && is_one_lane(call, word) &&
            is_one_lane(call, arguments->words[i + 1]))
            continue;
        Entry entry;
        const char *typed = buffer_text(&text);
        ok = buffer_check(&text, error) &&
             ((is_lane_pairs(typed) ? entry_of_pairs : entry_parse)(arguments, typed, &entry,
                                                                    error) ||
              tool_word_failed(call, word, error)) &&
             visit(call, &entry, state, error);
        text.length = 0;
    }
    buffer_free(&text);
    return ok;
}

static bool keep_single(ToolCall *call, const Entry *entry, void *state, Error *error) {
    (void)call;
    Entry *kept = state;
    if (kept->rules.dice.horses > 0)
        return FAIL(error, "that is more than one board; 'ludex horse rate' takes many");
    *kept = *entry;
    return true;
}

bool entry_single(ToolCall *call, Entry *entry, Error *error) {
    *entry = (Entry){0};
    return entries_visit(call, keep_single, entry, error);
}
