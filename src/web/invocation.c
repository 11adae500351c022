#include "ludex/web/invocation.h"

#include "ludex/base/nearest.h"
#include "ludex/query/host.h"

#include <glib.h>
#include <stdio.h>

BoxName box_name(size_t box) {
    BoxName name = {"argument"};
    if (box > 0) snprintf(name.text, sizeof name.text, "argument_%zu", box + 1);
    return name;
}

static char *field_title(const char *name) {
    char *title = g_strdelimit(g_ascii_strdown(name, -1), "-", ' ');
    title[0] = upper_case(title[0]);
    return title;
}

char *option_title(const Option *option) {
    return option->label ? g_strdup(option->label) : field_title(option->name);
}

/* As --help calls its word: "DECK CARD CARD", "[VIEW]", "BOARD...|FILE". */
char *box_title(const Usage *usage, size_t box) {
    Span rest = span_of(usage->words), word = rest, name = rest;
    for (size_t i = 0; i <= box; i++) span_next(&rest, " ", &word);
    span_next_name(&word, &name);
    g_autofree char *text = g_strndup(name.start, name.length);
    return field_title(text);
}

bool picture_is_wanted(const Address *address) {
    const char *format = address_value(address, "format");
    return format && is_one_of(format, "pdf svg png");
}

bool option_is_pasted(const Option *option) {
    return option->value && same_text(option->value, "FILE");
}

bool option_is_offered(const Option *option) {
    return !option->value || !same_text(option->value, "DIR");
}

bool flag_value_is_on(const char *value) { return is_one_of(value, "1 true yes on"); }

static bool keep_pasted(Invocation *invocation, const char *text, Error *error) {
    if (invocation->pasted)
        return FAIL(error, "only one box at a time can hold the text of a file");
    invocation->pasted = g_strconcat(text, ends_with(text, "\n") ? "" : "\n", NULL);
    return true;
}

/* One line is split into words as on the command line, if the command takes any number. */
static bool read_box(Invocation *invocation, Signature signature, const char *text, Error *error) {
    Arguments *arguments = &invocation->arguments;
    if (strstr(signature.usage->words, "VIEW")) /* a name, whatever is in it */
        return arguments_add_word(arguments, span_of(text), error);
    const bool splits = signature.usage->most_words == SIZE_MAX;
    Span line = span_trim(span_of(text)), word;
    if (memchr(line.start, '\n', line.length))
        return keep_pasted(invocation, text, error) &&
               arguments_add_word(arguments, span_of("-"), error);
    while (span_next(&line, splits ? " \t" : "", &word))
        if (!arguments_add_word(arguments, word, error)) return false;
    return true;
}

static bool read_flag(Invocation *invocation, const Option *option, const char *value,
                      Error *error) {
    if (!option_is_offered(option))
        return FAIL(error, "--%s names a folder, so only the command line takes it", option->name);
    if (option->kind == OPTION_FLAG && is_one_of(value, "0 false no off")) return true;
    if (option->kind == OPTION_FLAG && !flag_value_is_on(value))
        return FAIL(error, "%s takes 1 or 0, not '%.80s'", option->name, value);
    if (option_is_pasted(option))
        return keep_pasted(invocation, value, error) &&
               arguments_set(&invocation->arguments, option, span_of("-"), error);
    return arguments_set(&invocation->arguments, option, span_trim(span_of(value)), error);
}

static bool fail_no_flag(Signature signature, const char *name, Error *error) {
    Nearest nearest = nearest_to(span_of(name));
    const OptionList lists[] = {signature.usage->options, signature.shared};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (OptionList list = lists[i]; list && *list; list++)
            nearest_offer(&nearest, (*list)->name);
    error_set(error, "this page has no field '%.80s'", name);
    nearest_suggest(&nearest, "", error);
    return false;
}

static bool is_box(Signature signature, const char *name) {
    for (size_t box = 0; box < signature.boxes; box++)
        if (same_text(name, box_name(box).text)) return true;
    return false;
}

static bool read_field(Invocation *invocation, Signature signature, const Address *address,
                       const AddressField *field, Error *error) {
    const bool is_own = is_one_of(field->name, signature.own) ||
                        (same_text(field->name, "format") && picture_is_wanted(address));
    if (is_own || is_box(signature, field->name)) {
        const bool is_first = field->value == address_value(address, field->name);
        return is_first || FAIL(error, "%s is given twice; give it once", field->name);
    }
    const Option *option = option_find(signature.usage->options, span_of(field->name));
    if (!option) option = option_find(signature.shared, span_of(field->name));
    return option ? read_flag(invocation, option, field->value, error)
                  : fail_no_flag(signature, field->name, error);
}

bool invocation_read(Invocation *invocation, Signature signature, const Address *address,
                     Error *error) {
    const Usage *usage = signature.usage;
    invocation->name = usage->name;
    if (signature.word &&
        !arguments_add_word(&invocation->arguments, span_of(signature.word), error))
        return false;
    for (size_t i = 0; i < address->count; i++)
        if (!read_field(invocation, signature, address, &address->fields[i], error)) return false;
    for (size_t box = 0; box < signature.boxes; box++) {
        const char *text = address_value(address, box_name(box).text);
        if (text && !read_box(invocation, signature, text, error)) return false;
        if (text || box >= usage->least_words) continue;
        g_autofree char *title = box_title(usage, box);
        return FAIL(error, "fill in “%s”", title);
    }
    return usage_check_words(usage, &invocation->arguments, error);
}

void invocation_free(Invocation *invocation) {
    arguments_free(&invocation->arguments);
    g_free(invocation->pasted);
}

ToolCall invocation_call(Request *request, const Invocation *invocation, Sink *rows) {
    request->context.pasted = invocation->pasted ? invocation->pasted : "";
    return catalog_tool_call(&request->catalog, &invocation->arguments, rows);
}

/* In the plainest quotes that keep it one word, with nothing in it that a shell would act on. */
static void add_word(Buffer *line, const char *before, const char *word) {
    buffer_add_text(line, before);
    text_add_shell_word(line, word);
}

static bool looks_like_flag(const char *word) { return word[0] == '-' && word[1] != '\0'; }

static void add_words(Buffer *line, const Arguments *arguments) {
    for (size_t i = 0; i < arguments->word_count; i++) add_word(line, " ", arguments->words[i]);
}

/* Its end mark is one that the text does not have. */
static void add_here_document(Buffer *line, const char *text) {
    g_autoptr(GString) mark = g_string_new("END");
    while (strstr(text, mark->str)) g_string_append_c(mark, '_');
    buffer_printf(line, " <<'%s'\n%s%s", mark->str, text, mark->str);
}

void put_command(Model *model, const Request *request, const Invocation *invocation,
                 const char *end) {
    const Arguments *arguments = &invocation->arguments;
    Buffer line = {0};
    buffer_printf(&line, "ludex %s", invocation->name);
    bool words_last = false;
    for (size_t i = 0; i < arguments->word_count; i++)
        words_last |= looks_like_flag(arguments->words[i]);
    if (!words_last) add_words(&line, arguments);
    for (size_t i = 0; i < arguments->setting_count; i++) {
        const Setting *setting = &arguments->settings[i];
        buffer_printf(&line, " --%s", setting->option->name);
        if (setting->option->kind != OPTION_FLAG)
            add_word(&line, looks_like_flag(setting->text) ? "=" : " ", setting->text);
    }
    if (request->catalog.db && !same_text(request->catalog.path, "ludex.db"))
        add_word(&line, " --db=", request->catalog.path);
    buffer_add_text(&line, end);
    if (words_last) buffer_add_text(&line, " --");
    if (words_last) add_words(&line, arguments);
    if (invocation->pasted) add_here_document(&line, invocation->pasted);
    put_buffer(model, "command", &line);
}
