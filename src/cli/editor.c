#include "ludex/cli/editor.h"

#include "ludex/base/lexicon.h"
#include "ludex/base/memory.h"
#include "ludex/write/file.h"

#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

enum { HISTORY_ENTRIES = 2000, MOST_LISTED = 100 };

struct Editor {
    EditLine *line;
    History *history;
    Buffer history_file;
    const char *prompt;
    EditorCompletion *complete;
    void *state;
    bool pasting;
};

/* Whether a byte of UTF-8 is any but the first of its character. */
static bool is_later_byte(char byte) { return (byte & 0xC0) == 0x80; }

static Editor *editor_of(EditLine *line) {
    Editor *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *give_prompt(EditLine *line) { return editor_of(line)->prompt; }

/* Each offer once; none if memory runs out. */
static void collect(const Buffer *offers, Lexicon *words) {
    Error no_memory;
    for (Span rest = buffer_span(offers), offer; span_next(&rest, "\n", &offer);)
        if (*offer.start != '<')
            lexicon_add(words, (Span){offer.start, strcspn(offer.start, "\t\n")}, &no_memory);
}

static Span common_start(const Lexicon *words) {
    Span common = lexicon_word(words, 0);
    for (int i = 1; i < words->count; i++) {
        size_t same = 0;
        while (same < common.length &&
               lower_case(common.start[same]) == lower_case(lexicon_word(words, i).start[same]))
            same++;
        while (same > 0 && is_later_byte(common.start[same])) same--;
        common.length = same;
    }
    return common;
}

static void list_words(const Lexicon *words) {
    AUTO(buffer_free) Buffer all = {0}, lines = {0};
    for (int i = 0; i < words->count && i < MOST_LISTED; i++)
        buffer_printf(&all, "%s ", lexicon_word(words, i).start);
    if (words->count > MOST_LISTED) buffer_printf(&all, "and %d more", words->count - MOST_LISTED);
    text_add_wrapped(&lines, buffer_span(&all), 0, terminal_width(STDERR_FILENO));
    fprintf(stderr, "\n%s\n", buffer_text(&lines));
}

/* On request, a terminal puts a mark before pasted text and another after it. */
static void ask_for_paste_marks(bool wanted) {
    const char *terminal = getenv("TERM");
    if (terminal && !same_text(terminal, "dumb") && isatty(STDERR_FILENO))
        fputs(wanted ? "\033[?2004h" : "\033[?2004l", stderr);
}

static unsigned char begin_paste(EditLine *line, int key) {
    (void)key;
    editor_of(line)->pasting = true;
    return CC_NORM;
}

static unsigned char end_paste(EditLine *line, int key) {
    (void)key;
    editor_of(line)->pasting = false;
    return CC_NORM;
}

static unsigned char finish_word(EditLine *line) {
    Editor *editor = editor_of(line);
    const LineInfo *typed = el_line(line);
    const size_t cursor = (size_t)(typed->cursor - typed->buffer);
    AUTO(buffer_free) Buffer text = {0}, offers = {0};
    buffer_add(&text, typed->buffer, (size_t)(typed->lastchar - typed->buffer));
    size_t length = 0;
    int characters = 0;
    for (const char *at = typed->cursor; at > typed->buffer && is_name_byte(at[-1]); at--, length++)
        characters += !is_later_byte(at[-1]);
    if (!text.failed) editor->complete(editor->state, buffer_text(&text), cursor, length, &offers);

    AUTO(lexicon_free) Lexicon words = {0};
    collect(&offers, &words);
    if (words.count == 0) return CC_ERROR;
    const Span common = common_start(&words);
    if (words.count > 1 && common.length <= length) {
        list_words(&words);
        return CC_REDISPLAY;
    }
    text.length = 0;
    buffer_add(&text, common.start, common.length);
    el_deletestr(line, characters);
    el_insertstr(line, buffer_text(&text));
    return CC_REFRESH;
}

/* A tab that is pasted, or that indents, is just a tab. */
static unsigned char take_tab(EditLine *line, int key) {
    (void)key;
    const LineInfo *typed = el_line(line);
    const Span before = {typed->buffer, (size_t)(typed->cursor - typed->buffer)};
    if (!editor_of(line)->pasting && span_trim(before).length > 0) return finish_word(line);
    el_insertstr(line, "\t");
    return CC_REFRESH;
}

static void load_history(Editor *editor) {
    const char *file = getenv("LUDEX_HISTORY"), *home = getenv("HOME");
    if (file) buffer_add_text(&editor->history_file, file);
    else if (home) buffer_printf(&editor->history_file, "%s/.ludex_history", home);
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, HISTORY_ENTRIES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    history(editor->history, &event, H_LOAD, buffer_text(&editor->history_file));
}

Editor *editor_open(EditorCompletion *complete, void *state, Error *error) {
    /* In a locale that is not UTF-8, libedit would drop an é without a word. */
    setlocale(LC_CTYPE, "");
    if (!same_text(nl_langinfo(CODESET), "UTF-8")) setlocale(LC_CTYPE, "C.UTF-8");
    Editor *editor = allocate(1, sizeof(Editor), error);
    if (!editor) return NULL;
    *editor = (Editor){.line = el_init("ludex", stdin, stderr, stderr),
                       .history = history_init(),
                       .complete = complete,
                       .state = state};
    if (!editor->line || !editor->history) {
        editor_close(editor);
        error_set(error, "out of memory");
        return NULL;
    }
    load_history(editor);
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_PROMPT, give_prompt);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_SIGNAL, 1);
    el_set(editor->line, EL_HIST, history, editor->history);
    el_set(editor->line, EL_ADDFN, "finish-word", "Finish the word", take_tab);
    el_set(editor->line, EL_ADDFN, "begin-paste", "Pasted text begins", begin_paste);
    el_set(editor->line, EL_ADDFN, "end-paste", "Pasted text ends", end_paste);
    el_set(editor->line, EL_BIND, "^I", "finish-word", NULL);
    el_set(editor->line, EL_BIND, "\\e[200~", "begin-paste", NULL);
    el_set(editor->line, EL_BIND, "\\e[201~", "end-paste", NULL);
    el_set(editor->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    ask_for_paste_marks(true);
    el_source(editor->line, NULL); /* the user's ~/.editrc */
    return editor;
}

void editor_close(Editor *editor) {
    if (!editor) return;
    ask_for_paste_marks(false);
    if (editor->history) history_end(editor->history);
    if (editor->line) el_end(editor->line);
    buffer_free(&editor->history_file);
    free(editor);
}

const char *editor_read(Editor *editor, const char *prompt) {
    int length = 0;
    editor->prompt = prompt;
    const char *typed = el_gets(editor->line, &length);
    if (!typed || length <= 0) fputc('\n', stderr);
    return length > 0 ? typed : NULL;
}

/* Saving the whole history would erase what another shell has added, so just this is appended. */
static void append_to_file(const char *path, const char *entry) {
    History *one = history_init();
    if (!one) return;
    HistEvent event;
    history(one, &event, H_SETSIZE, 1);
    history(one, &event, H_ENTER, entry);
    FILE *file = fopen(path, "a");
    if (file) {
        history(one, &event, H_SAVE_FP, file);
        fclose(file);
    }
    history_end(one);
}

void editor_remember(Editor *editor, Span entry) {
    AUTO(buffer_free) Buffer text = {0};
    buffer_add(&text, entry.start, entry.length);
    HistEvent event;
    const bool is_new = history(editor->history, &event, H_ENTER, buffer_text(&text)) > 0;
    if (is_new) append_to_file(buffer_text(&editor->history_file), buffer_text(&text));
}
