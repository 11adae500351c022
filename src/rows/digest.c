#include "ludex/rows/digest.h"

#include "ludex/base/random.h"

#include <inttypes.h>
#include <stdio.h>

/* For a given hash no two words give the same result, so any one change is always noticed. */
static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9FB21C651E98DF25);
    return hash ^ hash >> 29;
}

static uint64_t mix_bytes(uint64_t hash, Span bytes) {
    hash = mix(hash, bytes.length);
    for (size_t at = 0; at < bytes.length; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (bytes.length - at >= sizeof word) {
            memcpy(&word, bytes.start + at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
            word = __builtin_bswap64(word);
#endif
        } else {
            for (size_t i = bytes.length; i > at; i--)
                word = word << 8 | (unsigned char)bytes.start[i - 1];
        }
        hash = mix(hash, word);
    }
    return hash;
}

uint64_t digest_seed(const char *table) { return mix_bytes(1, span_of(table)); }

uint64_t digest_row(uint64_t seed, const Cell *cells, size_t width) {
    uint64_t hash = seed;
    for (size_t i = 0; i < width; i++) {
        hash += (uint64_t)cells[i].type * UINT64_C(0x9E3779B97F4A7C15);
        /* A real is taken as its bits, through the union. */
        if (cell_has_bytes(cells[i])) hash = mix_bytes(hash, cells[i].text);
        else hash = mix(hash, cells[i].type == CELL_NULL ? 1 : (uint64_t)cells[i].integer);
    }
    return scramble_bits(hash);
}

bool digest_cursor(Cursor *cursor, const char *table, uint64_t *digest, int64_t *rows,
                   Error *error) {
    AUTO(cursor_release) Cursor *source = cursor;
    const uint64_t seed = digest_seed(table);
    for (const Cell *row; (row = cursor_next(source)); ++*rows)
        *digest += digest_row(seed, row, source->width);
    return cursor_check(source, error);
}

DigestText digest_text(uint64_t digest) {
    DigestText hex;
    snprintf(hex.text, sizeof hex.text, "%016" PRIx64, digest);
    return hex;
}
