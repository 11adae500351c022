/* The rows that answer a request: a page of them for web/listing.html, or with --format all of them
 * as a download.
 *
 *     Listing listing = {.request = ..., .invocation = ..., .address = ..., .title = ...};
 *     const bool ok = listing_open(&listing, error) && make_rows(listing.rows, error);
 *     return listing_close(&listing, ok, model, error); */
#ifndef LUDEX_WEB_LISTING_H
#define LUDEX_WEB_LISTING_H

#include "ludex/rows/table.h"
#include "ludex/web/invocation.h"

enum { PAGE_ROWS = 60 };

/* The fields of an address that every listing reads. */
#define LISTING_FIELDS "page as"

typedef struct {
    Sink sink; /* keeps one page */

    Request *request;
    const Invocation *invocation;
    const Address *address; /* where its links lead */
    const char *title;      /* of a file or a sheet */
    /* Of a view: whoever makes the rows sees to --columns and --limit, gives only those of the
     * page, and sets `total`. */
    bool is_query;
    const Model *meanings; /* of columns that have no description, by name; or NULL */

    Sink *rows;
    bool downloads;
    int64_t first; /* the page's first row, from 0 */
    int64_t total;
    Table page;
} Listing;

bool listing_open(Listing *listing, Error *error);

/* Takes and returns whether all went well, and frees the listing. It puts the "listing" of `model`,
 * unless it is a download. */
bool listing_close(Listing *listing, bool ok, Model *model, Error *error);

/* Puts the "command" and the "downloads", for web/source.html. */
void put_source(Model *model, const Request *request, const Invocation *invocation,
                const Address *address);

#endif
