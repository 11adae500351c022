#include "ludex/base/options.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"

static const char list_separators[] = ", []";

const Option *option_find(OptionList options, Span name) {
    for (; options && *options; options++)
        if (strlen((*options)->name) == name.length &&
            memcmp((*options)->name, name.start, name.length) == 0)
            return *options;
    return NULL;
}

static int choice_number(const Option *option, Span value) {
    Span rest = span_of(option->value), choice;
    for (int number = 0; span_next(&rest, "|", &choice); number++) {
        size_t same = 0;
        while (same < value.length && lower_case(value.start[same]) == choice.start[same]) same++;
        if (same == value.length && same == choice.length) return number;
    }
    return -1;
}

static bool whole_of(const Option *option, Span value, int64_t *number) {
    *number = option->number_named ? option->number_named(value) : 0;
    return *number > 0 || whole_parse(value.start, value.length, number);
}

static bool fits(const Option *option, Span value) {
    int64_t number = 0;
    double real = 0;
    if (option->kind == OPTION_REAL)
        return real_parse(value.start, value.length, '.', &real) && real >= (double)option->least &&
               real <= (double)option->most;
    return whole_of(option, value, &number) && number >= option->least && number <= option->most;
}

static bool check_number(const Option *option, Span value, Error *error) {
    if (fits(option, value)) return true;
    error_set(error, "--%s takes %s from %s", option->name,
              option->kind == OPTION_LIST   ? "whole numbers"
              : option->kind == OPTION_REAL ? "a number"
                                            : "a whole number",
              with_commas(option->least).text);
    if (option->most < INT64_MAX) error_append(error, " to %s", with_commas(option->most).text);
    else error_append(error, " up");
    return FAIL_ALSO(error, ", not '%.*s'", SPAN_SHOWN(value));
}

static bool check_list(const Option *option, Span value, Error *error) {
    uint64_t seen = 0;
    for (Span rest = value, piece; span_next(&rest, list_separators, &piece);) {
        int64_t number = 0;
        if (!check_number(option, piece, error)) return false;
        whole_of(option, piece, &number);
        if (seen >> number & 1) return FAIL(error, "--%s has %d twice", option->name, (int)number);
        seen |= UINT64_C(1) << number;
    }
    return seen != 0 || check_number(option, value, error);
}

static bool check_choices(const Option *option, Span value, Error *error) {
    bool known = false;
    for (Span rest = value, piece; span_next(&rest, list_separators, &piece);)
        if (!(known = choice_number(option, piece) >= 0)) break;
    return known || FAIL(error, "--%s takes %s, or several with commas between, not '%.*s'",
                         option->name, option->value, SPAN_SHOWN(value));
}

static bool check_value(const Option *option, Span value, Error *error) {
    switch (option->kind) {
    case OPTION_FLAG: return true;
    case OPTION_TEXT:
        return value.length > 0 ||
               FAIL(error, "--%s is empty; it takes %s", option->name, option->value);
    case OPTION_INTEGER:
    case OPTION_REAL: return check_number(option, value, error);
    case OPTION_LIST: return check_list(option, value, error);
    case OPTION_CHOICES: return check_choices(option, value, error);
    case OPTION_CHOICE: break;
    }
    return choice_number(option, value) >= 0 ||
           FAIL(error, "--%s takes %s, not '%.*s'", option->name, option->value, SPAN_SHOWN(value));
}

bool arguments_set(Arguments *arguments, const Option *option, Span value, Error *error) {
    if (option->kind != OPTION_FLAG && !option->repeats && option_given(arguments, option))
        return FAIL(error, "--%s is given twice; give it once", option->name);
    if (!check_value(option, value, error) ||
        !grow(&arguments->settings, &arguments->setting_capacity, arguments->setting_count + 1,
              sizeof(Setting), error))
        return false;
    char *text = copy_text(value.start, value.length, error);
    if (text) arguments->settings[arguments->setting_count++] = (Setting){option, text};
    return text != NULL;
}

bool arguments_add_word(Arguments *arguments, Span word, Error *error) {
    if (!grow(&arguments->words, &arguments->word_capacity, arguments->word_count + 1,
              sizeof(char *), error))
        return false;
    char *text = copy_text(word.start, word.length, error);
    if (text) arguments->words[arguments->word_count++] = text;
    return text != NULL;
}

void arguments_free(Arguments *arguments) {
    for (size_t i = 0; i < arguments->setting_count; i++) free(arguments->settings[i].text);
    for (size_t i = 0; i < arguments->word_count; i++) free(arguments->words[i]);
    free(arguments->settings);
    free(arguments->words);
    *arguments = (Arguments){0};
}

const char *option_nth(const Arguments *arguments, const Option *option, size_t nth) {
    for (size_t i = 0; i < arguments->setting_count; i++)
        if (arguments->settings[i].option == option && nth-- == 0)
            return arguments->settings[i].text;
    return NULL;
}

bool option_given(const Arguments *arguments, const Option *option) {
    return option_nth(arguments, option, 0) != NULL;
}

const Option *first_given(const Arguments *arguments, OptionList options) {
    for (; options && *options; options++)
        if (option_given(arguments, *options)) return *options;
    return NULL;
}

const char *option_text(const Arguments *arguments, const Option *option) {
    const char *text = option_nth(arguments, option, 0);
    if (!text && arguments->presets) text = option_nth(arguments->presets, option, 0);
    return text ? text : option->preset;
}

static Span option_span(const Arguments *arguments, const Option *option) {
    const char *text = option_text(arguments, option);
    return span_of(text ? text : "");
}

int64_t option_integer(const Arguments *arguments, const Option *option) {
    const Span text = option_span(arguments, option);
    int64_t value = 0;
    whole_parse(text.start, text.length, &value);
    return value;
}

double option_real(const Arguments *arguments, const Option *option) {
    const Span text = option_span(arguments, option);
    double value = 0;
    real_parse(text.start, text.length, '.', &value);
    return value;
}

uint64_t option_list(const Arguments *arguments, const Option *option) {
    uint64_t members = 0;
    int64_t number = 0;
    for (Span rest = option_span(arguments, option), piece;
         span_next(&rest, list_separators, &piece);) {
        if (option->kind == OPTION_CHOICES) number = choice_number(option, piece);
        else whole_of(option, piece, &number);
        if (number >= 0) members |= UINT64_C(1) << number;
    }
    return members;
}

int option_choice(const Arguments *arguments, const Option *option) {
    return choice_number(option, option_span(arguments, option));
}

int option_nth_choice(const Arguments *arguments, const Option *option, int nth) {
    for (Span rest = option_span(arguments, option), piece;
         span_next(&rest, list_separators, &piece);)
        if (nth-- == 0) return choice_number(option, piece);
    return -1;
}

void option_list_format(uint64_t list, Buffer *out) {
    for (; list; list &= list - 1)
        buffer_printf(out, "%d%s", __builtin_ctzll(list), list & (list - 1) ? "," : "");
}

static void format_value(const Arguments *arguments, const Option *option, const char *text,
                         Buffer *out) {
    if (option->kind == OPTION_FLAG) return;
    buffer_add_char(out, ' ');
    if (option->kind == OPTION_INTEGER) {
        buffer_add_integer(out, option_integer(arguments, option));
    } else if (option->kind == OPTION_LIST) {
        option_list_format(option_list(arguments, option), out);
    } else if (option->kind == OPTION_CHOICES) {
        uint64_t left = option_list(arguments, option);
        for (Span rest = span_of(option->value), choice; span_next(&rest, "|", &choice); left >>= 1)
            if (left & 1) buffer_printf(out, "%.*s%s", SPAN_SHOWN(choice), left > 1 ? "," : "");
    } else {
        for (; *text; text++)
            if (!is_space(*text)) buffer_add_char(out, lower_case(*text));
    }
}

void arguments_format(const Arguments *arguments, OptionList options, Buffer *out) {
    for (; options && *options; options++) {
        const char *text = option_text(arguments, *options);
        for (size_t nth = 1; text; text = option_nth(arguments, *options, nth++)) {
            buffer_separate(out, " ");
            buffer_printf(out, "--%s", (*options)->name);
            format_value(arguments, *options, text, out);
        }
    }
}

bool arguments_parse(Arguments *arguments, OptionList options, const char *text, Error *error) {
    const size_t earlier = arguments->setting_count;
    for (Span rest = span_of(text), flag; span_next(&rest, " ", &flag);) {
        const Option *option =
            flag.length > 2 ? option_find(options, (Span){flag.start + 2, flag.length - 2}) : NULL;
        if (!option) return FAIL(error, "this ludex has no option %.*s", SPAN_SHOWN(flag));
        Span value = span_of("");
        if (option->kind != OPTION_FLAG) span_next(&rest, " ", &value);
        bool set_already = false;
        for (size_t i = 0; i < earlier; i++) set_already |= arguments->settings[i].option == option;
        if (!set_already && !arguments_set(arguments, option, value, error)) return false;
    }
    return true;
}

void example_format(const Example *example, Buffer *out) {
    if (example->lines) buffer_printf(out, "printf '%%s\\n' %s", example->lines);
    if (example->input) example_format(example->input, out);
    if (example->lines || example->input) buffer_add_text(out, " | ");
    const bool in_shell = example->command[0] == '.';
    buffer_printf(out, "%s%s", in_shell ? "" : "ludex ", example->command);
    for (const Given *given = example->given; given && (given->flag || given->value); given++) {
        if (given->on_page) continue;
        if (given->flag)
            buffer_printf(out, " %s%s", same_text(given->flag, "o") ? "-" : "--", given->flag);
        if (!given->value) continue;
        AUTO(buffer_free) Buffer word = {0};
        if (given->column) buffer_printf(&word, "%s = ", given->column);
        buffer_add_text(&word, given->value);
        buffer_add_char(out, ' ');
        text_add_shell_word(out, buffer_text(&word));
    }
}

bool usage_check_words(const Usage *usage, const Arguments *arguments, Error *error) {
    if (arguments->word_count < usage->least_words) {
        AUTO(buffer_free) Buffer example = {0};
        example_format(&usage->example, &example);
        return FAIL(error, "%s needs %s, as in: %s", usage->name, usage->words,
                    buffer_text(&example));
    }
    if (arguments->word_count <= usage->most_words) return true;
    return FAIL(error, "%s takes %s, so '%.80s' is one word too many%s", usage->name,
                usage->most_words ? usage->words : "only flags",
                arguments->words[usage->most_words],
                usage->most_words ? "; put quotes round anything with spaces in it" : "");
}
