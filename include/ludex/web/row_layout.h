/* A page of rows as a table or a gallery, and the tabs that lead from one to the other. */
#ifndef LUDEX_WEB_ROW_LAYOUT_H
#define LUDEX_WEB_ROW_LAYOUT_H

#include "ludex/base/options.h"
#include "ludex/query/look_up.h"
#include "ludex/rows/table.h"
#include "ludex/web/address.h"

typedef struct {
    const Table *rows;
    const Arguments *arguments;
    const Model *meanings; /* of columns that have no description, by name; or NULL */
    const Address
        *address;  /* of the page that has them all; its field `as` says how to show them */
    bool is_query; /* of a view, so they can be sorted and plotted */
} RowLayout;

/* Fails if they cannot be shown in that way. */
bool put_rows(Model *model, LabelTest *labels, const RowLayout *layout, Error *error);

#endif
