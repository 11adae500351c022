/* Reads the command line. Flags may stand anywhere, so it goes over the words twice: once to find
 * the command, knowing only which flags take a value, and once with that command's own flags. */
#include "ludex/cli/parse.h"

#include "ludex/base/nearest.h"
#include "ludex/catalog/families.h"
#include "ludex/cli/command.h"
#include "ludex/cli/groups.h"

bool is_flag(const char *word) {
    return word[0] == '-' && (is_letter(word[1]) || (word[1] == '-' && is_letter(word[2])));
}

static Span flag_name(const char *word) {
    const char *name = word + strspn(word, "-");
    return (Span){name, strcspn(name, "=")};
}

const Option *command_flag(const Command *command, const char *word) {
    const Span name = flag_name(word);
    OptionGroup groups[MAX_GROUPS];
    const size_t count = command_groups(command, groups);
    for (size_t group = 0; group < count; group++) {
        const Option *found = word[1] == '-' ? option_find(groups[group].options, name) : NULL;
        for (OptionList list = groups[group].options; word[1] != '-' && list && *list; list++)
            if (name.length == 1 && (*list)->letter == word[1]) found = *list;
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

static bool fail_no_flag(const Call *call, const char *word, Error *error) {
    const Command *command = call->command;
    const Span name = flag_name(word), typed = {word, (size_t)(name.start - word) + name.length};
    const Command *other = command_with_flag(call, word);
    Nearest nearest = nearest_to(name);
    if (command) offer_flags(command, &nearest);
    for (size_t i = 0; !command && command_at(call->commands, i); i++)
        offer_flags(command_at(call->commands, i), &nearest);
    if (command) error_set(error, "%s has no flag %.*s", command->usage.name, SPAN_SHOWN(typed));
    else if (other)
        return FAIL(error, "%.*s needs a command, such as %s", SPAN_SHOWN(typed),
                    other->usage.name);
    else error_set(error, "no such flag: %.*s", SPAN_SHOWN(typed));
    if (other) error_append(error, ", which belongs to %s", other->usage.name);
    if (nearest_suggest(&nearest, "--", error)) return false;
    return FAIL_ALSO(error, "; see 'ludex %s%s--help'", command ? command->usage.name : "",
                     command ? " " : "");
}

const char *command_name_under(const Command *command, const Family *family) {
    const char *name = command->usage.name;
    if (!family) return command->tool ? NULL : strchr(name, ' ') ? strchr(name, ' ') + 1 : name;
    return command->tool && starts_with(name, family->name) ? name + strlen(family->name) + 1
                                                            : NULL;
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
    if (call->command || (!family && (call->family = family_named(word)))) return true;
    for (size_t i = 0; !family && families[i]; i++) nearest_offer(&nearest, families[i]->name);
    if (family) error_set(error, "%s has no tool %.80s", family->name, word);
    else error_set(error, "no such command: %.80s", word);
    if (nearest_suggest(&nearest, "", error)) return false;
    if (call->shell && !family) return FAIL_ALSO(error, "; .help lists those of the shell");
    return FAIL_ALSO(error, "; see 'ludex %s%s--help'", family ? family->name : "",
                     family ? " " : "");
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
        /* In ludex-draw, "draw" may be left out, and a label in place of a kind is the first
         * command's. */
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
    return !call->command || option_given(&call->arguments, &help_option) ||
           option_given(&call->arguments, &version_option) ||
           usage_check_words(&call->command->usage, &call->arguments, error);
}
