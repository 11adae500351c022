/* Text about the commands, laid out for a terminal or, as roff, for man. */
#ifndef LUDEX_CLI_PAGE_H
#define LUDEX_CLI_PAGE_H

#include "ludex/base/text.h"

typedef struct {
    Buffer text;
    bool roff;
    size_t width; /* of the terminal */
} Page;

/* These two are for roff alone. */
void page_section(Page *page, const char *title);
void page_subsection(Page *page, const char *title);

void page_usage(Page *page, const char *name, const char *words);
void page_heading(Page *page, const char *title);
void page_paragraphs(Page *page, const char *text); /* a line each */
void page_entry(Page *page, const char *term, const char *meaning);
void page_example(Page *page, const char *command);

/* Writes it to standard output, and frees it. */
bool page_print(Page *page, Error *error);

#endif
