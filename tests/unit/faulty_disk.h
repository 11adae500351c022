/* A SQLite VFS that passes everything to the real one, but fails at a chosen write. Syncing,
 * truncating and deleting count as writes. */
#ifndef LUDEX_TESTS_FAULTY_DISK_H
#define LUDEX_TESTS_FAULTY_DISK_H

#include <stdbool.h>

typedef enum {
    FAULT_ONCE,   /* an I/O error, after which the disk works again */
    FAULT_ALWAYS, /* I/O errors from then on, so that the rollback fails too */
    FAULT_FULL,   /* from then on no file can grow */
    FAULT_CRASH,  /* the process ends with half of that write done */
    FAULT_KINDS,
} Fault;

enum { STATUS_CRASHED = 70 };

/* Makes it this process's disk. Writes are counted from 0. */
void faulty_disk_install(Fault kind, int at);
bool faulty_disk_was_reached(void);

#endif
