/* The rows that answer a request: a page of them for web/listing.html, or with --format all of them
 * as a download.
 *
 *     AUTO(listing_free) Listing listing = {.title = ...};
 *     return listing_open(&listing, request, invocation, error) &&
 *            make_rows(listing.rows, error) && listing_finish(&listing, error); */
#ifndef LUDEX_WEB_LISTING_H
#define LUDEX_WEB_LISTING_H

#include "ludex/rows/table.h"
#include "ludex/web/guidance.h"
#include "ludex/web/invocation.h"
#include "ludex/write/style.h"

enum { PAGE_ROWS = 60 };

/* The fields of an address that every listing reads. */
#define LISTING_FIELDS "page as"

/* The caller sets `title`, and perhaps the next three. */
typedef struct {
    Sink sink;         /* keeps one page */
    const char *title; /* of a file or a sheet */
    /* Of a view: whoever makes the rows sees to --columns and --limit, gives only those of the
     * page, and sets `total`. */
    bool is_query;
    const Model *meanings;  /* of columns, by name; or NULL */
    const PageGuide *guide; /* of a view or a tool of ludex's; else NULL */

    Request *request;
    const Invocation *invocation;
    Sink *rows;
    bool downloads;
    int64_t first; /* the page's first row, from 0 */
    int64_t total;
    Table page;
    Buffer objects; /* the guide's `object` of every row that was counted, a line each */
} Listing;

bool listing_open(Listing *listing, Request *request, const Invocation *invocation, Error *error);

/* Ends the download, or puts the "listing" of the request's model. */
bool listing_finish(Listing *listing, Error *error);
void listing_free(Listing *listing);

typedef struct {
    Request *request;
    const Table *rows;
    const Arguments *arguments;
    const Model *meanings;  /* as in a Listing */
    const PageGuide *guide; /* likewise */
    const Address *address; /* of the page that has them all; its `as` says how to show them */
    bool is_query;          /* of a view, so they can be sorted and plotted */
} RowLayout;

/* Moves the columns that a guide names to the front, unless the user has chosen the columns. */
void lead_columns(Table *rows, const PageGuide *guide, const Arguments *arguments);

/* Puts rows as a table or a gallery, with tabs between those. Fails if `as` cannot be obeyed. */
bool put_rows(Model *model, const RowLayout *layout, Error *error);

/* A cell that put_rows has put. */
static inline const Model *cell_at(const Model *model, size_t row, size_t column) {
    return model_item(model_item(model, "rows", row), "cells", column);
}

/* The flags' own --digits or --decimals. Without those, the decimal places that show a column's
 * reals to about four digits, with their points in line. */
Style column_style(const Table *table, size_t column, const Arguments *arguments);

/* As much of a cell as a page shows: the start and size of a long text, the size of a large blob,
 * and any other cell as it is. New text goes in `room`, which must be empty. */
Cell cell_shortened(Cell cell, Buffer *room);

/* For web/cell.html. The cell is shortened, a rounded real keeps its exact value at hand, and a
 * label has a "link" and may be "pictured". In rows that are not `many`, a grid is one. */
void put_cell(Model *model, Request *request, Row row, size_t column, bool many,
              const Style *style);

static inline bool is_pictured(const Model *cell) {
    return json_is_true(json_object_get(cell, "pictured"));
}

#endif
