/* Text about the commands, laid out for a terminal or, as roff, for man. */
#ifndef LUDEX_CLI_PAGE_H
#define LUDEX_CLI_PAGE_H

#include "ludex/base/text.h"

typedef struct {
    Buffer text;
    bool roff;
    size_t width; /* of the terminal */
} HelpPage;

/* These two are for roff alone. */
void page_section(HelpPage *page, const char *title);
void page_subsection(HelpPage *page, const char *title);

void page_usage(HelpPage *page, const char *name, const char *words);
void page_heading(HelpPage *page, const char *title);
void page_paragraphs(HelpPage *page, const char *text); /* a line each */
void page_entry(HelpPage *page, const char *term, const char *meaning);
void page_example(HelpPage *page, const char *command);

/* Writes it to standard output, and frees it. */
bool page_print(HelpPage *page, Error *error);

#endif
