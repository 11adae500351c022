#include "ludex/catalog/connection.h"

#include "ludex/base/text.h"

#include <errno.h>

bool fail_not_a_catalog(const Catalog *catalog, Error *error) {
    return FAIL(error,
                "%s is not a ludex catalog, and was left as it is; name another file with --db",
                catalog->path);
}

bool fail_no_catalog(const Catalog *catalog, Error *error) {
    const bool usual = same_text(catalog->path, "ludex.db");
    return FAIL(error, "there is no catalog at %s; make one with 'ludex generate%s%s'%s",
                catalog->path, usual ? "" : " --db ", usual ? "" : catalog->path,
                usual ? ", or name one with --db" : "");
}

bool fail_in_sqlite(const Catalog *catalog, Error *error) {
    const int code = sqlite3_extended_errcode(catalog->db),
              cause = sqlite3_system_errno(catalog->db);
    const char *message = sqlite3_errmsg(catalog->db), *path = catalog->path;
    const bool writing = catalog->access >= ACCESS_WRITE;
    if (!context_continue(catalog->context, error)) return false;
    switch (code & 0xFF) {
    case SQLITE_BUSY:
        return FAIL(error,
                    "another program was still using %s after %g s; close it, or raise --wait",
                    path, catalog->patience);
    case SQLITE_NOTADB: return fail_not_a_catalog(catalog, error);
    case SQLITE_CORRUPT:
        return FAIL(error,
                    "%s is damaged or cut short; restore it from a copy, or move it away and "
                    "run 'ludex generate'",
                    path);
    case SQLITE_READONLY:
        if (code == SQLITE_READONLY_ROLLBACK)
            return FAIL(error,
                        "a write to %s was interrupted, and undoing it needs the right to "
                        "write the file and its folder",
                        path);
        return FAIL(error, "cannot write %s: %s is read-only", path,
                    code == SQLITE_READONLY_DIRECTORY ? "its folder" : "the file");
    case SQLITE_CANTOPEN:
        return FAIL(error, "cannot open %s: %s", path,
                    cause == ENOENT ? "its folder does not exist, or is read-only"
                    : cause         ? strerror(cause)
                                    : message);
    case SQLITE_FULL:
    case SQLITE_IOERR:
        return FAIL(error, "cannot %s %s: %s%s", writing ? "write" : "read", path,
                    code != SQLITE_FULL && cause ? strerror(cause) : message,
                    writing ? "; nothing was changed" : "");
    case SQLITE_MISMATCH:
        return FAIL(error, "%s: LIMIT and an INTEGER PRIMARY KEY take a whole number", message);
    case SQLITE_ERROR:
    case SQLITE_SCHEMA:
    case SQLITE_CONSTRAINT:
        error_set(error, "%s", message);
        error->kind = ERROR_IN_SQL;
        return false;
    default: return FAIL(error, "%s", message);
    }
}
