/* A digest of rows is the sum of a 64-bit hash of each, so their order does not matter. It finds
 * accidents and edits; it is no defence against a forger. Catalogs store digests, so the hash must
 * never change. */
#ifndef LUDEX_ROWS_DIGEST_H
#define LUDEX_ROWS_DIGEST_H

#include "ludex/rows/rows.h"

/* Makes equal rows of different tables hash differently. */
uint64_t digest_seed(const char *table);

uint64_t digest_row(uint64_t seed, const Cell *cells, size_t width);

/* Adds all of a cursor's rows to the digest and the count, and closes it. */
bool digest_cursor(Cursor *cursor, const char *table, uint64_t *digest, int64_t *rows,
                   Error *error);

typedef struct {
    char text[17];
} DigestText;

DigestText digest_text(uint64_t digest);

#endif
