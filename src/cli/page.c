#include "ludex/cli/page.h"

#include "ludex/write/file.h"

enum { TERM_COLUMN = 2, TEXT_COLUMN = 26 };

/* roff would turn hyphens and quotes into others that a shell does not know. */
static void add_roff(HelpPage *page, const char *before, Span text, const char *after) {
    static const char special[] = "\\-'\"`^~";
    static const char *const escapes[] = {"\\e",   "\\-",   "\\(aq", "\\(dq",
                                          "\\(ga", "\\(ha", "\\(ti"};
    buffer_add_text(&page->text, before);
    if (text.length > 0 && text.start[0] == '.') buffer_add_text(&page->text, "\\&");
    for (size_t i = 0; i < text.length; i++) {
        const char *found = strchr(special, text.start[i]);
        if (found) buffer_add_text(&page->text, escapes[found - special]);
        else buffer_add_char(&page->text, text.start[i]);
        if (text.start[i] == '|') buffer_add_text(&page->text, "\\:"); /* a list may break here */
    }
    buffer_add_text(&page->text, after);
}

void page_section(HelpPage *page, const char *title) {
    add_roff(page, ".SH ", span_of(title), "\n");
}

void page_subsection(HelpPage *page, const char *title) {
    add_roff(page, ".SS ", span_of(title), "\n");
}

void page_usage(HelpPage *page, const char *name, const char *words) {
    if (page->roff) {
        add_roff(page, "\\fBludex ", span_of(name), "\\fR");
        add_roff(page, *words ? " " : "", span_of(words), " [flags]\n");
    } else {
        buffer_printf(&page->text, "usage: ludex %s%s%s [flags]\n", name, *words ? " " : "", words);
    }
}

void page_heading(HelpPage *page, const char *title) {
    if (page->roff) add_roff(page, ".PP\n", span_of(title), ":\n");
    else buffer_printf(&page->text, "\n%s:\n", title);
}

void page_paragraphs(HelpPage *page, const char *text) {
    for (Span rest = span_of(text), paragraph; span_next(&rest, "\n", &paragraph);) {
        if (page->roff) {
            add_roff(page, ".PP\n", paragraph, "\n");
            continue;
        }
        buffer_add_char(&page->text, '\n');
        text_add_wrapped(&page->text, paragraph, 0, page->width);
        buffer_add_char(&page->text, '\n');
    }
}

void page_entry(HelpPage *page, const char *term, const char *meaning) {
    if (page->roff) {
        add_roff(page, ".TP\n\\fB", span_of(term), "\\fR\n");
        add_roff(page, "", span_of(meaning), "\n");
        return;
    }
    const size_t end = TERM_COLUMN + strlen(term);
    buffer_repeat(&page->text, ' ', TERM_COLUMN);
    buffer_add_text(&page->text, term);
    if (end + 2 > TEXT_COLUMN) buffer_add_char(&page->text, '\n');
    buffer_repeat(&page->text, ' ', end + 2 > TEXT_COLUMN ? TEXT_COLUMN : TEXT_COLUMN - end);
    text_add_wrapped(&page->text, span_of(meaning), TEXT_COLUMN, page->width);
    buffer_add_char(&page->text, '\n');
}

void page_example(HelpPage *page, const char *command) {
    page_heading(page, "Example");
    if (page->roff) add_roff(page, ".IP\n.EX\n", span_of(command), "\n.EE\n");
    else buffer_printf(&page->text, "  %s\n", command);
}

bool page_print(HelpPage *page, Error *error) {
    const bool ok = print_text(&page->text, error);
    buffer_free(&page->text);
    return ok;
}
