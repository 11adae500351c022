// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for MAP_ANONYMOUS
#define _DEFAULT_SOURCE
#include "ludex/web/site.h"

#include "ludex/base/lexicon.h"

#include <errno.h>
#include <glib.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum { ENTRIES = 128, ENTRY_SIZE = 1 << 16 };

typedef struct {
    uint64_t key, checksum; /* the second covers the key and the text */
    size_t length;
} MemoEntry;

struct Memo {
    atomic_uint written;
    MemoEntry entries[ENTRIES];
    char texts[ENTRIES][ENTRY_SIZE];
};

Memo *memo_open(Error *error) {
    void *shared =
        mmap(NULL, sizeof(Memo), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared != MAP_FAILED) return shared;
    error_set(error, "cannot share memory between requests: %s", strerror(errno));
    return NULL;
}

void memo_close(Memo *memo) {
    if (memo) munmap(memo, sizeof(Memo));
}

Model *memo_recall(const Memo *memo, Span key) {
    const uint64_t wanted = fnv1a(key);
    for (size_t i = 0; i < ENTRIES; i++) {
        const MemoEntry entry = memo->entries[i];
        if (entry.key != wanted) continue;
        g_autofree char *copy = g_memdup2(memo->texts[i], entry.length);
        if ((fnv1a((Span){copy, entry.length}) ^ wanted) == entry.checksum)
            return json_loadb(copy, entry.length, 0, NULL);
    }
    return NULL;
}

void memo_keep(Memo *memo, Span key, const Model *model) {
    char text[ENTRY_SIZE];
    const size_t length = json_dumpb(model, text, sizeof text, JSON_COMPACT);
    if (length == 0 || length > sizeof text) return;
    const unsigned slot = memo->written++ % ENTRIES;
    memcpy(memo->texts[slot], text, length);
    memo->entries[slot] = (MemoEntry){fnv1a(key), fnv1a((Span){text, length}) ^ fnv1a(key), length};
}
