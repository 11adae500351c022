#include "ludex/catalog/room.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/catalog/install.h"
#include "ludex/rows/relay.h"

#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

SizeText size_text(double bytes) {
    const bool large = bytes >= 1e10;
    SizeText size;
    snprintf(size.text, sizeof size.text, "%s %s",
             with_commas(llround(ceil(bytes / (large ? 1e9 : 1e6)))).text, large ? "GB" : "MB");
    return size;
}

/* The machine's, or less under ulimit. */
static double memory_allowed(void) {
    const double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double bytes = machine > 0 ? machine : INFINITY;
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0) bytes = fmin(bytes, (double)cap.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &cap) == 0) bytes = fmin(bytes, (double)cap.rlim_cur);
    return bytes;
}

/* The program itself, a stack for each thread, SQLite's cache and the rows that wait to be stored;
 * and what sorting an index takes, while the next generator has its own memory. */
static double memory_needed(int threads, double bytes, double generator) {
    const double program = 28e6, cache = fmin(bytes, 36e6); /* see sql/internal/begin_writing.sql */
    const double waiting = threads > 1 ? fmin(bytes, STORING_BACKLOG * RELAY_BATCH_BYTES) : 0;
    const double sorting = fmin(bytes, cache * fmin(threads, 3));
    return program + (double)THREAD_STACK * (threads + 2) + cache + waiting + generator + sorting;
}

/* glibc sets 64 MB of addresses aside for each thread, and `ulimit -v` counts them though unused.
 */
static void spare_addresses(void) {
#ifdef __GLIBC__
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
#endif
}

bool check_room(const Catalog *catalog, double bytes, double memory, Error *error) {
    char *path = copy_text(catalog->path, strlen(catalog->path), error);
    if (!path) return false;
    struct statvfs disk;
    const double room = statvfs(dirname(path), &disk) == 0
                            ? (double)disk.f_bavail * (double)disk.f_frsize
                            : INFINITY;
    free(path);
    if (bytes > room)
        return FAIL(
            error,
            "that takes about %s, and the disk of %s has %s free; ask for less, or make room",
            size_text(bytes).text, catalog->path, size_text(room).text);
    spare_addresses();
    memory = memory_needed(catalog->context->threads, bytes, memory);
    return memory < memory_allowed() ||
           FAIL(error,
                "that takes about %s of memory, and ludex may use %s here; ask for less, or for "
                "fewer --threads",
                size_text(memory).text, size_text(memory_allowed()).text);
}
