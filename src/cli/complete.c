/* What may come next on a command line, for the shell scripts in completion/. What a word stands
 * for is read from the descriptors: VIEW, FILE and the like in a usage line or a flag's value. */
#include "ludex/cli/complete.h"

#include "ludex/catalog/families.h"
#include "ludex/catalog/open.h"
#include "ludex/cli/command.h"
#include "ludex/cli/parse.h"
#include "ludex/query/describe.h"
#include "ludex/query/saved.h"
#include "ludex/query/vocabulary.h"
#include "ludex/rows/table.h"

typedef struct {
    Call call;        /* the finished words, parsed as far as they make sense */
    const char *word; /* the unfinished one */
    const char *part; /* its end, which is what is being completed: after "--by=" or "label," */
    size_t kept;      /* how much of the word the shell keeps on the line */
    Buffer offers;
    Error ignored; /* whatever goes wrong only means fewer offers */
} Completer;

/* The shell puts an offer on the line as it is, so a name that would need quotes is left out. */
static void offer(Completer *self, const char *mark, Span name, const char *meaning) {
    Buffer whole = {0};
    buffer_add_text(&whole, mark);
    buffer_add(&whole, name.start, name.length);
    bool fits = starts_with_any_case(buffer_text(&whole), self->part);
    for (Span rest = name; fits && rest.length > 0;) {
        const int32_t c = utf8_next(&rest);
        fits = c > 0x7F ? !is_control(c) : is_word((char)c) || c == '-';
    }
    if (fits) {
        const size_t before = (size_t)(self->part - self->word);
        if (self->kept < before)
            buffer_add(&self->offers, self->word + self->kept, before - self->kept);
        buffer_printf(&self->offers, "%s\t",
                      buffer_text(&whole) + (self->kept > before ? self->kept - before : 0));
        text_add_printable(&self->offers, span_of(meaning));
        buffer_add_char(&self->offers, '\n');
    }
    buffer_free(&whole);
}

static void offer_rows(Completer *self, Cursor *rows) {
    for (const Cell *row; (row = cursor_next(rows));)
        offer(self, "", span_of(as_text(row[0])), as_text(row[1]));
    cursor_close(rows, &self->ignored);
}

static bool has_catalog(Completer *self) {
    return self->call.catalog->db || vocabulary_open(self->call.catalog, &self->ignored);
}

static void offer_flags(Completer *self) {
    OptionGroup groups[MAX_GROUPS];
    const size_t count = command_groups(self->call.command, groups);
    for (size_t group = 0; group < count; group++)
        for (OptionList list = groups[group].options; list && *list; list++)
            if ((*list)->repeats || !option_given(&self->call.arguments, *list))
                offer(self, "--", span_of((*list)->name), (*list)->help);
}

static void offer_families(Completer *self) {
    for (size_t i = 0; families[i]; i++)
        offer(self, "", span_of(families[i]->name), families[i]->summary);
}

static void offer_commands(Completer *self) {
    for (size_t i = 0; command_at(self->call.commands, i); i++) {
        const Command *command = command_at(self->call.commands, i);
        const char *name = command_name_under(command, self->call.family);
        if (name && !command->unlisted && command != self->call.commands->by_default)
            offer(self, "", span_of(name), command->usage.summary);
    }
    if (!self->call.family && !self->call.commands->by_default) offer_families(self);
}

static void offer_columns(Completer *self) {
    const Command *command = self->call.command;
    const Arguments *arguments = &self->call.arguments;
    if (!command) return;
    for (const char *at = self->part; *at; at++)
        if (!is_name_byte(*at)) self->part = at + 1;
    for (size_t i = 0; command->tool && i < command->tool->width + command->tool->extras; i++)
        offer(self, "", span_of(command->tool->columns[i].name),
              command->tool->columns[i].description);
    if (starts_with(command->usage.words, "VIEW") && !same_text(command->usage.name, "describe") &&
        arguments->word_count > 0 && has_catalog(self))
        offer_rows(self,
                   vocabulary_columns(self->call.catalog, arguments->words[0], &self->ignored));
}

/* With `any`, the ways that labels start are offered too. */
static void offer_labels(Completer *self, bool any) {
    for (size_t i = 0; families[i]; i++)
        for (const Mention *mention = families[i]->mentions; mention->view; mention++) {
            if (!same_text(mention->column, "label")) continue;
            if (starts_with_any_case(self->part, mention->prefix) && has_catalog(self))
                offer_rows(self, vocabulary_labels(self->call.catalog, mention, self->part,
                                                   &self->ignored));
            else if (any) offer(self, "", span_of(mention->prefix), "");
        }
}

static void offer_saved(Completer *self) {
    AUTO(table_free) Table saved = table_new();
    if (!saved_list(self->call.context, &saved.sink, &self->ignored)) return;
    for (size_t i = 0; i < saved.height; i++)
        offer(self, "@", table_cell(&saved, i, "query").text,
              as_text(table_cell(&saved, i, "question")));
}

static void offer_functions(Completer *self) {
    AUTO(table_free) Table all = table_new();
    if (!functions_list(&all.sink, &self->ignored)) return;
    for (size_t i = 0; i < all.height; i++)
        offer(self, "", table_row(&all, i)[0].text, as_text(table_cell(&all, i, "description")));
}

static bool stands_for_object(Span placeholder) {
    for (size_t i = 0; families[i]; i++)
        if (families[i]->placeholders && span_is_one_of(placeholder, families[i]->placeholders))
            return true;
    return false;
}

static void offer_meant(Completer *self, const char *placeholders) {
    bool files = false;
    for (Span rest = span_of(placeholders), one; span_next(&rest, "|[]. ", &one);) {
        const bool object = stands_for_object(one);
        files |= object || span_is(one, "FILE");
        if (object || span_is(one, "LABEL")) offer_labels(self, !object);
        if (span_is(one, "DIR")) buffer_add_text(&self->offers, "<folders>\n");
        if (span_is(one, "FAMILY")) offer_families(self);
        if (span_is(one, "FUNCTION")) offer_functions(self);
        if (span_is(one, "@SAVED")) offer_saved(self);
        if (span_is(one, "EXPR") || span_is(one, "COL") || span_is(one, "A,B")) offer_columns(self);
        if ((span_is(one, "VIEW") || span_is(one, "TABLE")) && has_catalog(self))
            offer_rows(self,
                       vocabulary_views(self->call.catalog, span_is(one, "TABLE"), &self->ignored));
    }
    if (files) buffer_add_text(&self->offers, "<files>\n");
}

static void offer_values(Completer *self, const Option *option) {
    if (!option) return;
    if (option->kind == OPTION_TEXT) offer_meant(self, option->value);
    if (option->kind != OPTION_CHOICE && option->kind != OPTION_CHOICES) return;
    for (Span rest = span_of(option->value), choice; span_next(&rest, "|", &choice);)
        offer(self, "", choice, "");
}

/* `before` is the word before the unfinished one. */
static void offer_next(Completer *self, const char *before) {
    const Command *command = self->call.command;
    const size_t given = self->call.arguments.word_count;
    const Option *waiting = is_flag(before) ? command_flag(command, before) : NULL;
    const char *equals = is_flag(self->word) ? strchr(self->word, '=') : NULL;
    if (flag_takes_next_word(waiting, before)) {
        offer_values(self, waiting);
    } else if (equals) {
        self->part = equals + 1;
        offer_values(self, command_flag(command, self->word));
    } else if (self->word[0] == '-') {
        offer_flags(self);
    } else {
        if (!command || (command == self->call.commands->by_default && given == 0))
            offer_commands(self);
        if (command && given < command->usage.most_words) offer_meant(self, command->usage.words);
        else if (command) offer_flags(self);
    }
}

bool complete_line(const Call *call, Catalog *catalog, const char *typed, const char *end,
                   Completions *found, Error *error) {
    Line line;
    Completer self = {.call = {.commands = call->commands, .context = call->context}};
    const bool ok = line_split(typed, &line, error);
    if (ok && line.count >= 2) {
        self.word = self.part = line.words[line.count - 1];
        if (end && ends_with_any_case(self.word, end)) self.kept = strlen(self.word) - strlen(end);
        call_parse(&self.call, line.count - 2, line.words + 1, &self.ignored);
        Catalog named = catalog_named_in(&self.call);
        named.patience = 0;
        self.call.catalog = catalog ? catalog : &named;
        if (self.call.command && self.call.command->hands_over)
            found->other_program = self.call.command;
        else offer_next(&self, line.words[line.count - 2]);
        catalog_close(&named);
    }
    found->offers = self.offers;
    arguments_free(&self.call.arguments);
    line_free(&line);
    return ok;
}
