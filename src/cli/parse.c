/* Reads the command line. Flags may stand anywhere, so it goes over the words twice: once to find
 * the command, knowing only which flags take a value, and once with that command's own flags. */
#include "ludex/cli/parse.h"

#include "ludex/base/memory.h"
#include "ludex/base/nearest.h"
#include "ludex/catalog/families.h"

bool is_flag(const char *word) {
    return word[0] == '-' && (is_letter(word[1]) || (word[1] == '-' && is_letter(word[2])));
}

static Span flag_name(const char *word) {
    const char *name = word + strspn(word, "-");
    return (Span){name, strcspn(name, "=")};
}

static const Option *find_letter(OptionList options, Span name) {
    for (; name.length == 1 && options && *options; options++)
        if ((*options)->letter == name.start[0]) return *options;
    return NULL;
}

const Option *command_flag(const Command *command, const char *word) {
    const Span name = flag_name(word);
    OptionGroup groups[MAX_GROUPS];
    const size_t count = command_groups(command, groups);
    for (size_t group = 0; group < count; group++) {
        const OptionList options = groups[group].options;
        const Option *found =
            word[1] == '-' ? option_find(options, name) : find_letter(options, name);
        if (found) return found;
    }
    return NULL;
}

static const Command *command_with_flag(const Call *call, const char *word) {
    for (size_t i = 0; command_at(call->commands, i); i++)
        if (command_flag(command_at(call->commands, i), word)) return command_at(call->commands, i);
    return NULL;
}

bool flag_takes_next_word(const Option *option, const char *word) {
    return option && option->kind != OPTION_FLAG && !strchr(word, '=');
}

static void offer_flags(const Command *command, Nearest *nearest) {
    OptionGroup groups[MAX_GROUPS];
    const size_t count = command_groups(command, groups);
    for (size_t group = 0; group < count; group++)
        for (OptionList list = groups[group].options; list && *list; list++)
            nearest_offer(nearest, (*list)->name);
}

/* `topic` is a command or a family, or NULL. */
static bool point_to_help(const char *topic, Error *error) {
    return FAIL_ALSO(error, "; see 'ludex %s%s--help'", topic ? topic : "", topic ? " " : "");
}

static bool fail_no_flag(const Call *call, const char *word, Error *error) {
    const Command *command = call->command, *owner = command_with_flag(call, word);
    const Span typed = {word, strcspn(word, "=")};
    if (!command && owner)
        return FAIL(error, "%.*s needs a command, such as %s", SPAN_SHOWN(typed),
                    owner->usage.name);
    Nearest nearest = nearest_to(flag_name(word));
    if (command) {
        error_set(error, "%s has no flag %.*s", command->usage.name, SPAN_SHOWN(typed));
        if (owner) error_append(error, ", which belongs to %s", owner->usage.name);
        offer_flags(command, &nearest);
    } else {
        error_set(error, "no such flag: %.*s", SPAN_SHOWN(typed));
        for (size_t i = 0; command_at(call->commands, i); i++)
            offer_flags(command_at(call->commands, i), &nearest);
    }
    if (nearest_suggest(&nearest, "--", error)) return false;
    return point_to_help(command ? command->usage.name : NULL, error);
}

const char *command_name_under(const Command *command, const Family *family) {
    const char *name = command->usage.name, *space = strchr(name, ' ');
    const bool is_there = command->tool ? family && starts_with(name, family->name) : !family;
    if (!is_there) return NULL;
    return space ? space + 1 : name;
}

static bool name_command(Call *call, const char *word, Error *error) {
    const Family *family = call->family;
    Nearest nearest = nearest_to(span_of(word));
    for (size_t i = 0; command_at(call->commands, i); i++) {
        const Command *command = command_at(call->commands, i);
        const char *name = command_name_under(command, family);
        if (name && same_text(name, word)) call->command = command;
        if (command->unlisted) continue;
        if (name) nearest_offer(&nearest, name);
        else if (!family && ends_with_any_case(command->usage.name, word))
            nearest_offer(&nearest, command->usage.name);
    }
    if (call->command) return true;
    if (!family) call->family = family_named(word);
    if (call->family != family) return true;
    for (size_t i = 0; !family && families[i]; i++) nearest_offer(&nearest, families[i]->name);
    if (family) error_set(error, "%s has no tool %.80s", family->name, word);
    else error_set(error, "no such command: %.80s", word);
    if (nearest_suggest(&nearest, "", error)) return false;
    if (call->shell && !family) return FAIL_ALSO(error, "; .help lists those of the shell");
    return point_to_help(family ? family->name : NULL, error);
}

/* `skipped` gets how many words that are not flags it took to name the command. */
static bool find_command(Call *call, int count, char *const *words, int *skipped, Error *error) {
    const Command *usual = call->commands->by_default;
    for (int i = 0; i < count && !call->command; i++) {
        const char *word = words[i];
        if (is_flag(word)) {
            const Command *owner = command_with_flag(call, word);
            if (!owner) return fail_no_flag(call, word, error);
            i += flag_takes_next_word(command_flag(owner, word), word);
            continue;
        }
        if (same_text(word, "--")) continue;
        ++*skipped;
        if (same_text(word, "help")) {
            if (!arguments_set(&call->arguments, &help_option, span_of(""), error)) return false;
            continue;
        }
        /* In ludex-draw, "draw" may be left out, and a label may stand in place of a kind. */
        if (usual && same_text(word, usual->usage.name)) continue;
        if (usual && strchr(word, '_')) {
            call->command = usual;
            --*skipped;
        } else if (!name_command(call, word, error)) {
            return false;
        }
    }
    if (!call->command) call->command = usual;
    return true;
}

/* `next` is the word after the flag, or NULL. */
static bool read_flag(Call *call, const Option *option, const char *word, const char *next,
                      Error *error) {
    const char *equals = strchr(word, '=');
    if (option->kind == OPTION_FLAG)
        return equals ? FAIL(error, "--%s takes no value", option->name)
                      : arguments_set(&call->arguments, option, span_of(""), error);
    if (!equals && (!next || (is_flag(next) && command_with_flag(call, next))))
        return FAIL(error, "--%s needs a value: --%s %s", option->name, option->name,
                    option->value);
    return arguments_set(&call->arguments, option, span_of(equals ? equals + 1 : next), error);
}

bool call_parse(Call *call, int count, char *const *words, Error *error) {
    int skipped = 0;
    if (!find_command(call, count, words, &skipped, error)) return false;
    call->word_count = count;
    call->words = words;
    if (call->command && call->command->hands_over) return true;
    bool only_words = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (!only_words && same_text(word, "--")) {
            only_words = true;
        } else if (only_words || !is_flag(word)) {
            if (skipped-- <= 0 && !arguments_add_word(&call->arguments, span_of(word), error))
                return false;
        } else {
            const Option *option = command_flag(call->command, word);
            if (!option) return fail_no_flag(call, word, error);
            if (!read_flag(call, option, word, i + 1 < count ? words[i + 1] : NULL, error))
                return false;
            i += flag_takes_next_word(option, word);
        }
    }
    if (first_given(&call->arguments, OPTIONS(&help_option, &version_option))) return true;
    return !call->command || usage_check_words(&call->command->usage, &call->arguments, error);
}

/* Adds the word at `at` and a NUL, and returns its end. */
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
    if (!buffer_check(&text, error)) return false;
    line->words = allocate((size_t)line->count, sizeof(char *), error);
    if (!line->words) return false;
    char *word = line->text;
    for (int i = 0; i < line->count; i++, word += strlen(word) + 1) line->words[i] = word;
    return true;
}

void line_free(Line *line) {
    free(line->text);
    free(line->words);
}
