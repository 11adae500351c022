/* Opening the catalog file safely.
 *
 * An open catalog is one transaction. A reader sees one state from open to close; a writer holds
 * the file alone, and what it did is kept only by catalog_commit. */
#ifndef LUDEX_CATALOG_OPEN_H
#define LUDEX_CATALOG_OPEN_H

#include "ludex/catalog/connection.h"

bool catalog_open(Catalog *catalog, Access access, Error *error);
bool catalog_commit(Catalog *catalog, Error *error);

bool catalog_in_transaction(const Catalog *catalog);

/* Ends the transaction, undoing any write to the catalog that was not committed, but keeps its
 * connection, and so its temporary tables. It holds no lock until catalog_open, which then sees the
 * file as it is by that time. A transaction that the user has typed stays open. */
void catalog_rest(Catalog *catalog);

void catalog_close(Catalog *catalog);

/* For AUTO. */
static inline void catalog_release(Catalog **catalog) { catalog_close(*catalog); }

#endif
