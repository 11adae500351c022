#include "ludex/cli/line.h"

#include "ludex/base/memory.h"
#include "ludex/base/text.h"

static const char *add_word(const char *at, Buffer *text) {
    const char *home = getenv("HOME");
    if (home && starts_with(at, "~/")) {
        buffer_add_text(text, home);
        at++;
    }
    for (char quote = '\0'; *at && (quote || !is_space(*at)); at++) {
        const bool escapes =
            *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\\\"$`", at[1])));
        if (escapes) buffer_add_char(text, *++at);
        else if (*at == quote) quote = '\0';
        else if (!quote && (*at == '"' || *at == '\'')) quote = *at;
        else buffer_add_char(text, *at);
    }
    buffer_add_char(text, '\0');
    return at;
}

bool line_split(const char *typed, Line *line, Error *error) {
    Buffer text = {0};
    *line = (Line){0};
    do {
        while (is_space(*typed)) typed++;
        typed = add_word(typed, &text);
        line->count++;
    } while (*typed);
    line->text = text.bytes;
    if (!buffer_check(&text, error) ||
        !(line->words = allocate((size_t)line->count, sizeof(char *), error)))
        return false;
    char *word = line->text;
    for (int i = 0; i < line->count; i++, word += strlen(word) + 1) line->words[i] = word;
    return true;
}

void line_free(Line *line) {
    free(line->text);
    free(line->words);
}
