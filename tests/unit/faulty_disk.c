#include "faulty_disk.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    sqlite3_io_methods shim;
    const sqlite3_io_methods *real;
} Methods;

static sqlite3_vfs *real_vfs;
static Fault fault;
static int writes, at_write;

static const sqlite3_io_methods *real_of(const sqlite3_file *file) {
    return ((const Methods *)file->pMethods)->real;
}

static int outcome(int failure, bool grows) {
    const int number = writes++;
    if (number < at_write || (fault == FAULT_ONCE && number > at_write)) return SQLITE_OK;
    if (fault == FAULT_CRASH) _exit(STATUS_CRASHED);
    return fault != FAULT_FULL ? failure : grows ? SQLITE_FULL : SQLITE_OK;
}

static int shim_write(sqlite3_file *file, const void *bytes, int count, sqlite3_int64 offset) {
    sqlite3_int64 size = 0;
    real_of(file)->xFileSize(file, &size);
    if (fault == FAULT_CRASH && writes == at_write)
        real_of(file)->xWrite(file, bytes, count / 2, offset);
    const int code = outcome(SQLITE_IOERR_WRITE, offset + count > size);
    return code ? code : real_of(file)->xWrite(file, bytes, count, offset);
}

static int shim_truncate(sqlite3_file *file, sqlite3_int64 size) {
    const int code = outcome(SQLITE_IOERR_TRUNCATE, false);
    return code ? code : real_of(file)->xTruncate(file, size);
}

/* Only the process fails here, never the machine, so a real sync would just take time. */
static int shim_sync(sqlite3_file *file, int flags) { return outcome(SQLITE_IOERR_FSYNC, false); }

static int shim_delete(sqlite3_vfs *vfs, const char *name, int sync) {
    const int code = outcome(SQLITE_IOERR_DELETE, false);
    return code ? code : real_vfs->xDelete(real_vfs, name, 0);
}

static int shim_open(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *got) {
    enum { KINDS_OF_FILE = 4 };
    static Methods known[KINDS_OF_FILE];
    const int code = real_vfs->xOpen(real_vfs, name, file, flags, got);
    if (!file->pMethods) return code;
    Methods *methods = known;
    while (methods->real && methods->real != file->pMethods)
        if (++methods == known + KINDS_OF_FILE) abort();
    *methods = (Methods){*file->pMethods, file->pMethods};
    methods->shim.xWrite = shim_write;
    methods->shim.xTruncate = shim_truncate;
    methods->shim.xSync = shim_sync;
    file->pMethods = &methods->shim;
    return code;
}

void faulty_disk_install(Fault kind, int at) {
    static sqlite3_vfs shim;
    real_vfs = sqlite3_vfs_find(NULL);
    shim = *real_vfs;
    shim.zName = "faulty";
    shim.xOpen = shim_open;
    shim.xDelete = shim_delete;
    fault = kind;
    at_write = at;
    if (sqlite3_vfs_register(&shim, 1) != SQLITE_OK) abort();
}

bool faulty_disk_was_reached(void) { return writes > at_write; }
