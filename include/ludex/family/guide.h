/* What a family's web pages put first, and where they lead. src/web knows no family but by this. */
#ifndef LUDEX_FAMILY_GUIDE_H
#define LUDEX_FAMILY_GUIDE_H

#include "ludex/base/options.h"

/* A link to a tool or a picture. It carries the page's object, and the fields that both have. */
typedef struct {
    const char *text;
    Example to;
    const char *option; /* carried instead of the object, from the column of its name; or NULL */
    bool if_no;         /* it is for when the tool's answer is no, and otherwise for when yes */
} NextStep;

/* Where a tool's page finds its object. */
typedef enum { IN_FORM, IN_FIRST_ROW, IN_EVERY_ROW } Source;

/* Lists of names have spaces between them. Any field but the name may be left out. */
typedef struct {
    /* A view, a tool, a picture, or the prefix of some labels. For a prefix such as "die_", the
     * title and the opening sentences come from sql/summaries/die.sql. */
    const char *name;
    const char *task;    /* what one comes to a tool or a picture to do */
    const char *fields;  /* the options that matter most; the others are folded away */
    const char *columns; /* those to show first */
    const char *object;  /* the column that has a row's own object; a gallery needs one */

    /* Of a view, its usual plot. Of a tool, the picture of its answer. Of a label, the picture to
     * open with, if that is not the one to print. */
    Example picture;
    Source picture_source;
    bool picture_leads;  /* it is the answer, so it goes above the rows */
    const char *printer; /* the picture that prints a label under its rules */

    const NextStep *steps; /* ends with {0} */
    Source steps_source;

    bool needs_no_example; /* an empty form is a good question */
    bool draws_seed;       /* it gives something new each time, unless there is a seed */
} PageGuide;

#define STEPS(...) ((const NextStep[]){__VA_ARGS__, {0}})

typedef struct {
    const char *keywords;   /* what else people call it, for the search box */
    const PageGuide *pages; /* ends with {0} */
    OptionList rules;       /* options that go with a label from page to page */
    const char *grids;      /* columns that have nine rows of nine characters */
    /* A tool that takes an object as people type it, and gives its `label`. */
    const char *identifier;
    /* A small view whose objects are searched for, by their `name` or else their `label`. */
    const char *named;
} Guide;

#endif
