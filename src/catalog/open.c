#include "ludex/catalog/open.h"

#include "ludex/catalog/install.h"
#include "ludex/catalog/statement.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Looks at the header before SQLite does, since merely opening somebody else's database can make
 * files beside it or finish its journal. */
static bool inspect_file(Catalog *catalog, Error *error) {
    struct stat status;
    catalog->missing = stat(catalog->path, &status) != 0;
    catalog->made_file = catalog->missing && catalog->access == ACCESS_CREATE;
    if (catalog->missing)
        return errno == ENOENT || FAIL(error, "cannot open %s: %s", catalog->path, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return FAIL(error, "%s is a folder; --db names a file, such as %s/ludex.db", catalog->path,
                    catalog->path);
    if (!S_ISREG(status.st_mode)) return fail_not_a_catalog(catalog, error);
    const int file = open(catalog->path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return FAIL(error, "cannot open %s: %s", catalog->path, strerror(errno));
    enum { HEADER = 100, APPLICATION_ID_AT = 68 };
    static const char blank[HEADER];
    char header[HEADER] = {0};
    const ssize_t length = read(file, header, HEADER);
    close(file);
    /* A first `generate` writes the header last, so a blank one is for SQLite to judge. */
    if (length == 0 || (length == HEADER && memcmp(header, blank, HEADER) == 0)) return true;
    if (memcmp(header, "SQLite format 3", 16) != 0) return fail_not_a_catalog(catalog, error);
    return memcmp(header + APPLICATION_ID_AT, "Ludx", 4) == 0 || fail_not_a_catalog(catalog, error);
}

static int wait_for_lock(void *state, int tries) {
    Catalog *catalog = state;
    if (tries == 0) catalog->waiting_since = seconds_now();
    const double waited = seconds_now() - catalog->waiting_since;
    Error interrupted;
    if (waited >= catalog->patience || !context_continue(catalog->context, &interrupted)) return 0;
    if (waited > 0.2 && !catalog->told_of_wait) {
        context_note(catalog->context, "waiting up to %g s for another program to finish with %s",
                     catalog->patience, catalog->path);
        catalog->told_of_wait = true;
    }
    sqlite3_sleep(tries < 10 ? 2 : 15);
    return 1;
}

/* SQLite stops the statement if this is not 0. */
static int on_progress(void *state) {
    const Catalog *catalog = state;
    if (catalog->tick) catalog->tick(catalog->tick_state);
    Error interrupted;
    return !context_continue(catalog->context, &interrupted);
}

static bool connect(Catalog *catalog, int flags, Error *error) {
    AUTO(buffer_free) Buffer name = {0};
    /* "./" keeps SQLite from reading file:x as a URI or :memory: as no file. */
    buffer_printf(&name, "%s%s", catalog->path[0] == '/' ? "" : "./", catalog->path);
    if (!buffer_check(&name, error)) return false;
    flags |= SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI;
    if (sqlite3_open_v2(buffer_text(&name), &catalog->db, flags, NULL) != SQLITE_OK)
        return fail_in_sqlite(catalog, error);
    sqlite3_busy_handler(catalog->db, wait_for_lock, catalog);
    sqlite3_progress_handler(catalog->db, STEPS_PER_TICK, on_progress, catalog);
    /* Else WHERE "typo" > 5 compares a string, and is silently true. */
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, NULL);
    sqlite3_limit(catalog->db, SQLITE_LIMIT_ATTACHED, 0);
    return !catalog->equip || catalog->equip(catalog) == SQLITE_OK ||
           fail_in_sqlite(catalog, error);
}

static void disconnect(Catalog *catalog) {
    sqlite3_close(catalog->db); /* this rolls back what was not committed */
    catalog->db = NULL;
    catalog->attached = catalog->users_transaction = false;
    buffer_free(&catalog->borrowed);
}

static bool execute(const Catalog *catalog, const char *script, Error *error) {
    return sqlite3_exec(catalog->db, script, NULL, NULL, NULL) == SQLITE_OK ||
           fail_in_sqlite(catalog, error);
}

static bool has_moved(const Catalog *catalog) {
    int moved = 0;
    sqlite3_file_control(catalog->db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

static bool is_empty(const Catalog *catalog) {
    struct stat status;
    return stat(catalog->path, &status) == 0 && status.st_size == 0;
}

static bool begin_reading(Catalog *catalog, Error *error) {
    static const char begin[] = "BEGIN; PRAGMA schema_version";
    if (!catalog->db && !connect(catalog, SQLITE_OPEN_READONLY, error)) return false;
    if (execute(catalog, begin, error)) return true;
    if (sqlite3_extended_errcode(catalog->db) != SQLITE_READONLY_ROLLBACK) return false;
    /* A writer was killed. Any connection that may write undoes its work as it first reads. */
    disconnect(catalog);
    if (!connect(catalog, SQLITE_OPEN_READWRITE, error) || !execute(catalog, begin, error))
        return false;
    disconnect(catalog);
    return connect(catalog, SQLITE_OPEN_READONLY, error) && execute(catalog, begin, error);
}

static bool begin_writing(Catalog *catalog, Error *error) {
    const int flags =
        SQLITE_OPEN_READWRITE | (catalog->access == ACCESS_CREATE ? SQLITE_OPEN_CREATE : 0);
    for (;;) {
        if (!catalog->db && !connect(catalog, flags, error)) return false;
        if (!execute(catalog, internal_sql("begin_writing"), error)) return false;
        if (!has_moved(catalog)) break;
        disconnect(catalog); /* the file was removed or replaced during the wait */
    }
    sqlite3_limit(catalog->db, SQLITE_LIMIT_WORKER_THREADS, catalog->context->threads - 1);
    return true;
}

static bool check_format(Catalog *catalog, Error *error) {
    int64_t application = 0, format = 0;
    if (!catalog_integer(catalog, "PRAGMA application_id", NO_VALUES, &application, error))
        return false;
    if (!catalog_integer(catalog, "PRAGMA user_version", NO_VALUES, &format, error)) return false;
    catalog->missing = application == 0 && is_empty(catalog);
    if (catalog->missing) return true;
    if (application != CATALOG_APPLICATION_ID) return fail_not_a_catalog(catalog, error);
    if (format <= CATALOG_FORMAT) return true;
    return FAIL(error, "%s has format %d, and this ludex reads up to format %d; use a newer ludex",
                catalog->path, (int)format, CATALOG_FORMAT);
}

static bool start_catalog(Catalog *catalog, Error *error) {
    char marks[128];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             CATALOG_APPLICATION_ID, CATALOG_FORMAT);
    return execute(catalog, marks, error) && install_self(catalog, error);
}

static bool open_file(Catalog *catalog, Error *error) {
    const Access access = catalog->access;
    if (access == ACCESS_SCRATCH)
        return connect(catalog, SQLITE_OPEN_READWRITE | SQLITE_OPEN_MEMORY, error) &&
               start_catalog(catalog, error);
    if (!catalog->db && !inspect_file(catalog, error)) return false;
    if (!catalog->missing || access == ACCESS_CREATE) {
        const bool begun =
            access >= ACCESS_WRITE ? begin_writing(catalog, error) : begin_reading(catalog, error);
        if (!begun || !check_format(catalog, error)) return false;
    }
    if (!catalog->missing) return true;
    if (access == ACCESS_CREATE) return start_catalog(catalog, error);
    if (access != ACCESS_READ_IF_THERE) return fail_no_catalog(catalog, error);
    return catalog->db || connect(catalog, SQLITE_OPEN_READONLY | SQLITE_OPEN_MEMORY, error);
}

/* Whether the connection that catalog_rest kept is still to the catalog, and fit for this. */
static bool can_resume(const Catalog *catalog, Access access) {
    if (access >= ACCESS_WRITE && sqlite3_db_readonly(catalog->db, "main")) return false;
    struct stat status;
    const bool in_memory = !*sqlite3_db_filename(catalog->db, "main");
    return in_memory ? access == ACCESS_READ_IF_THERE && stat(catalog->path, &status) != 0
                     : !has_moved(catalog);
}

bool catalog_open(Catalog *catalog, Access access, Error *error) {
    /* Counting allocations takes a lock for each. This has no effect once SQLite has started. */
    static bool configured;
    if (!configured) sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    configured = true;

    if (catalog->held || catalog->users_transaction)
        return !catalog->missing || access == ACCESS_READ_IF_THERE ||
               fail_no_catalog(catalog, error);
    if (catalog->db && !can_resume(catalog, access)) disconnect(catalog);
    catalog->access = access;
    catalog->told_of_wait = false;
    const bool resumed = catalog->db != NULL;
    if (open_file(catalog, error)) return true;
    if (resumed) catalog_rest(catalog);
    else catalog_close(catalog);
    return false;
}

bool catalog_commit(Catalog *catalog, Error *error) {
    if (!context_continue(catalog->context, error) || !execute(catalog, "COMMIT", error))
        return false;
    catalog->made_file = false;
    return true;
}

bool catalog_in_transaction(const Catalog *catalog) {
    return catalog->db && !sqlite3_get_autocommit(catalog->db);
}

void catalog_rest(Catalog *catalog) {
    if (!catalog_in_transaction(catalog) || catalog->users_transaction) return;
    /* A reader has nothing to keep but its temporary tables. */
    const char *end = catalog->access >= ACCESS_WRITE ? "ROLLBACK" : "COMMIT";
    sqlite3_exec(catalog->db, end, NULL, NULL, NULL);
}

/* A failed first write leaves an empty file. It is removed under the lock, and only if no other
 * writer has filled it meanwhile. */
static void remove_if_empty(Catalog *catalog) {
    Error ignored;
    if (!connect(catalog, SQLITE_OPEN_READWRITE, &ignored)) return;
    sqlite3_busy_handler(catalog->db, NULL, NULL);
    if (execute(catalog, "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE", &ignored) &&
        !has_moved(catalog) && is_empty(catalog))
        unlink(catalog->path);
}

void catalog_close(Catalog *catalog) {
    if (!catalog->db || catalog->held) return;
    disconnect(catalog);
    if (catalog->made_file) remove_if_empty(catalog);
    disconnect(catalog);
    catalog->made_file = false;
}
