/* Following the families' guides: from a page to the next step, with its object and its rules. */
#ifndef LUDEX_WEB_GUIDANCE_H
#define LUDEX_WEB_GUIDANCE_H

#include "ludex/family/guide.h"
#include "ludex/web/request.h"

extern const PageGuide pages_of_no_family[];

/* Of a view, a tool or a picture; and of a label. Where there is none, they give an empty one. */
const PageGuide *page_guide(const char *name);
const PageGuide *label_guide(const char *label);

/* The options that go with a label; NULL for none. */
OptionList label_rules(const char *label);

/* Whether a column's cells are grids. */
bool is_grid_column(const char *name);

/* Where a link starts from. */
typedef struct {
    Request *request;
    const char *object; /* a label, or a cell or cells; NULL if it is what the form has */
    Row row;            /* the row that is about the object; may be {0} */
    bool is_first_of_many;
} Origin;

/* The page of a tool or a picture, with the object and every field that it can take from there. */
Address step_address(const Example *to, Origin origin);

/* The page of the origin's label, and a small picture of it. The path is NULL if there is none. */
Address object_address(Origin origin);
Address preview_address(Origin origin);

/* Puts the request's "steps", for web/steps.html. */
void put_steps(const NextStep *steps, Origin origin);

#endif
