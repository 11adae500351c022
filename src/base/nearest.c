#include "ludex/base/nearest.h"

#include <stdlib.h>

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

size_t edit_distance(Span a, Span b) {
    if (a.length >= NEAREST_SIZE || b.length >= NEAREST_SIZE) return NEAREST_SIZE;
    size_t rows[3][NEAREST_SIZE]; /* row i of the usual table is rows[i % 3] */
    for (size_t j = 0; j <= b.length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3], *two_above = rows[(i + 1) % 3];
        const char x = lower_case(a.start[i - 1]);
        row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            const char y = lower_case(b.start[j - 1]);
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + (x != y));
            if (i > 1 && j > 1 && x == lower_case(b.start[j - 2]) &&
                y == lower_case(a.start[i - 2]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a.length % 3][b.length];
}

static bool contains(const char *name, Span part) {
    for (size_t left = strlen(name); left >= part.length; left--, name++) {
        size_t same = 0;
        while (same < part.length && lower_case(name[same]) == lower_case(part.start[same])) same++;
        if (same == part.length) return true;
    }
    return false;
}

/* Among names equally many slips away, the one that sorts closest: deck_005 for deck_006. */
static long gap_to(Span typed, const char *name) {
    size_t same = 0;
    while (same < typed.length && lower_case(typed.start[same]) == lower_case(name[same])) same++;
    return (same < typed.length ? labs((long)typed.start[same] - name[same]) : 0) -
           256 * (long)same;
}

Nearest nearest_to(Span typed) { return (Nearest){.typed = typed, .score = SIZE_MAX}; }

void nearest_offer(Nearest *nearest, const char *name) {
    const Span typed = nearest->typed, offered = span_of(name);
    if (offered.length >= NEAREST_SIZE || typed.length >= NEAREST_SIZE) return;
    const size_t distance = edit_distance(typed, offered);
    /* A name typed in part ("puzzles", "rolls") counts as between one slip and two. */
    const bool part = typed.length >= 3 && contains(name, typed);
    const size_t score =
        part ? smaller(distance * NEAREST_SIZE, NEAREST_SIZE + distance) : distance * NEAREST_SIZE;
    if (score > nearest->score ||
        (score == nearest->score && gap_to(typed, name) >= gap_to(typed, nearest->name)))
        return;
    memcpy(nearest->name, name, offered.length + 1);
    nearest->score = score;
    nearest->close = part || (distance <= 1 + typed.length / 3 && distance < typed.length);
}

bool nearest_suggest(const Nearest *nearest, const char *prefix, Error *error) {
    /* Else the name that was meant would look just like the one that was typed. */
    for (Span rest = nearest->typed; rest.length > 0;) {
        const int32_t c = utf8_next(&rest);
        if (!is_wide_space(c) && !is_zero_width_space(c)) continue;
        error_append(error, " (it has the %s space U+%04X)",
                     is_wide_space(c) ? "special" : "invisible", (unsigned)c);
        break;
    }
    if (nearest->close) error_suggest(error, prefix, nearest->name);
    return nearest->close;
}
