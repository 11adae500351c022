/* A connection to the catalog file, and its failures in the user's terms. open.h opens one. */
#ifndef LUDEX_CATALOG_CONNECTION_H
#define LUDEX_CATALOG_CONNECTION_H

#include "ludex/base/context.h"

#include <sqlite3.h>
#include <stdint.h>

#if SQLITE_VERSION_NUMBER < 3037000
#error "ludex needs SQLite 3.37 or later"
#endif

enum {
    CATALOG_APPLICATION_ID = 0x4C756478, /* "Ludx" */
    CATALOG_FORMAT = 1,
    STEPS_PER_TICK = 20000,
};

typedef enum {
    ACCESS_NONE,
    ACCESS_READ,
    ACCESS_READ_IF_THERE, /* a missing catalog reads as an empty database */
    ACCESS_SCRATCH,       /* a new catalog in memory, whatever the path */
    ACCESS_WRITE,
    ACCESS_CREATE, /* write, making the file if there is none */
} Access;

typedef struct Catalog Catalog;

/* The caller sets the first five fields, and may open and close it more than once. */
struct Catalog {
    Context *context;
    const char *path;
    double patience;                /* how many seconds to wait for another program's lock */
    int (*equip)(Catalog *catalog); /* adds SQL functions, giving SQLite's code; may be NULL */
    double slow_seconds; /* after this long, a user's statement may be told why it is slow */

    sqlite3 *db;
    Access access;
    bool missing; /* there was no catalog when it was opened */
    bool made_file;
    double waiting_since;
    bool told_of_wait;
    bool held;              /* a shell opens and closes it, and the commands inside do neither */
    bool users_transaction; /* one that was typed at the prompt is open */
    bool changed;           /* a user's statement has changes waiting in ludex's own transaction */
    bool attached;          /* this connection has the files of --attach */
    Buffer borrowed;        /* the temporary tables that stand for those, each name with a NUL */
    bool foreign_keys_off;  /* a user's PRAGMA said so */
    int64_t tool_calls;     /* by the statement that is running */

    void (*tick)(void *state); /* called as that statement's steps go by; may be NULL */
    void *tick_state;
};

/* Each returns false. The first gives SQLite's latest error, the second says how to make a catalog,
 * and the third that the file is somebody else's. */
bool fail_in_sqlite(const Catalog *catalog, Error *error);
bool fail_no_catalog(const Catalog *catalog, Error *error);
bool fail_not_a_catalog(const Catalog *catalog, Error *error);

#endif
