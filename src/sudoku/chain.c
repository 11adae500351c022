/* Finds alternating chains, which hint.h describes. A node is a candidate. */
#include "ludex/sudoku/hint.h"

#include <limits.h>
#include <pthread.h>

enum { WORDS = (CANDIDATES + 63) / 64, MOST_STRONG = 4, NO_NODE = -1 };

typedef struct {
    uint64_t words[WORDS];
} NodeSet;

static void set_add(NodeSet *set, int node) { set->words[node / 64] |= UINT64_C(1) << node % 64; }
static bool set_has(const NodeSet *set, int node) { return set->words[node / 64] >> node % 64 & 1; }

static NodeSet weak_links[CANDIDATES];

static void fill_weak_links(void) {
    for (int node = 0; node < CANDIDATES; node++) {
        const int cell = node / NINE, digit = node % NINE;
        for (int other = 0; other < NINE; other++)
            if (other != digit) set_add(&weak_links[node], NINE * cell + other);
        for (int other = 0; other < CELLS; other++)
            if (cells_see_each_other(cell, other)) set_add(&weak_links[node], NINE * other + digit);
    }
}

typedef struct {
    const Pencil *pencil;
    NodeSet live, linked; /* the candidates; those that have a strong link */
    int16_t strong[CANDIDATES][MOST_STRONG];
    uint8_t strong_count[CANDIDATES];

    /* Of the search from one start. Each candidate is reached once as false, and once as true. */
    NodeSet targets, unreached, made_true;
    int16_t false_by[CANDIDATES], true_by[CANDIDATES];
    int16_t queue[CANDIDATES];
    int queued;
} ChainSearch;

static void link_strongly(ChainSearch *search, int a, int b) {
    search->strong[a][search->strong_count[a]++] = (int16_t)b;
    search->strong[b][search->strong_count[b]++] = (int16_t)a;
    set_add(&search->linked, a);
    set_add(&search->linked, b);
}

static int second_of(unsigned pair) { return __builtin_ctz(pair & (pair - 1)); }

static void find_links(ChainSearch *search, const Pencil *pencil) {
    search->pencil = pencil;
    search->live = search->linked = (NodeSet){{0}};
    memset(search->strong_count, 0, sizeof search->strong_count);
    for (int cell = 0; cell < CELLS; cell++) {
        const unsigned digits = pencil->candidates[cell];
        for (unsigned left = digits; left; left &= left - 1)
            set_add(&search->live, NINE * cell + __builtin_ctz(left));
        if (size_of(digits) == 2)
            link_strongly(search, NINE * cell + __builtin_ctz(digits),
                          NINE * cell + second_of(digits));
    }
    for (int unit = 0; unit < UNITS; unit++)
        for (int digit = 0; digit < NINE; digit++) {
            const unsigned places = pencil->places[unit][digit];
            const uint8_t *cells = pencil->map->cell[unit];
            if (size_of(places) == 2)
                link_strongly(search, NINE * cells[__builtin_ctz(places)] + digit,
                              NINE * cells[second_of(places)] + digit);
        }
}

int strong_link_unit(const Pencil *pencil, int a, int b) {
    if (a / NINE == b / NINE) return IN_CELL;
    const uint8_t *units = pencil->map->address[a / NINE].unit,
                  *others = pencil->map->address[b / NINE].unit;
    for (int kind = UNIT_COLUMN; kind > UNIT_BOX; kind--)
        if (units[kind] == others[kind] && size_of(pencil->places[units[kind]][a % NINE]) == 2)
            return units[kind];
    return units[UNIT_BOX];
}

/* Of a chain of two strong links, all of one digit. */
static ChainKind kind_of_short(const Pencil *pencil, const int16_t *nodes) {
    const int first = strong_link_unit(pencil, nodes[0], nodes[1]) / NINE,
              second = strong_link_unit(pencil, nodes[2], nodes[3]) / NINE;
    const uint8_t *units = pencil->map->address[nodes[1] / NINE].unit,
                  *others = pencil->map->address[nodes[2] / NINE].unit;
    const int across = first == UNIT_ROW ? UNIT_COLUMN : UNIT_ROW;
    if (first == UNIT_BOX || second == UNIT_BOX) return X_CHAIN;
    if (first == second) return units[across] == others[across] ? SKYSCRAPER : X_CHAIN;
    return units[UNIT_BOX] == others[UNIT_BOX] ? TWO_STRING_KITE : X_CHAIN;
}

static ChainKind kind_of(const Pencil *pencil, const Chain *chain) {
    const int16_t *nodes = chain->nodes;
    const int length = chain->length;
    bool one_digit = true;
    int in_cells = 0;
    for (int i = 0; i < length; i++) {
        one_digit &= nodes[i] % NINE == nodes[0] % NINE;
        in_cells += i % 2 == 1 && nodes[i] / NINE == nodes[i - 1] / NINE;
    }
    const bool ends_alike = nodes[0] % NINE == nodes[length - 1] % NINE;
    if (one_digit) return length == 4 ? kind_of_short(pencil, nodes) : X_CHAIN;
    if (2 * in_cells == length) return XY_CHAIN;
    /* Two cells with the same two digits, and a strong link of one of those between them. */
    const bool is_w = length == 6 && ends_alike && in_cells == 2 &&
                      nodes[2] / NINE != nodes[3] / NINE && nodes[1] % NINE == nodes[4] % NINE;
    return is_w ? W_WING : AIC;
}

/* Keeps the chain that ends here, if it is shorter than the best, or as short and simpler. */
static void consider(const ChainSearch *search, int end, int length, Chain *best) {
    Chain chain = {.length = length};
    for (int i = length - 1, node = end; i > 0; i -= 2) {
        chain.nodes[i] = (int16_t)node;
        chain.nodes[i - 1] = search->true_by[node];
        node = search->false_by[search->true_by[node]];
    }
    chain.kind = kind_of(search->pencil, &chain);
    if (length == best->length && chain.kind >= best->kind) return;
    best->kind = chain.kind;
    best->length = length;
    memcpy(best->nodes, chain.nodes, (size_t)length * sizeof(int16_t));
}

static bool meets(const NodeSet *a, const NodeSet *b) {
    uint64_t common = 0;
    for (int i = 0; i < WORDS; i++) common |= a->words[i] & b->words[i];
    return common != 0;
}

/* A false candidate makes its strong partners true. */
static void make_false(ChainSearch *search, int node, int cause, int length, Chain *best) {
    search->false_by[node] = (int16_t)cause;
    for (int i = 0; i < search->strong_count[node]; i++) {
        const int partner = search->strong[node][i];
        if (set_has(&search->made_true, partner)) continue;
        set_add(&search->made_true, partner);
        search->true_by[partner] = (int16_t)node;
        search->queue[search->queued++] = (int16_t)partner;
        if (meets(&weak_links[partner], &search->targets)) consider(search, partner, length, best);
    }
}

/* Breadth first, and no further than the best so far. */
static void search_from(ChainSearch *search, int start, Chain *best) {
    for (int i = 0; i < WORDS; i++)
        search->targets.words[i] = weak_links[start].words[i] & search->live.words[i];
    search->unreached = search->linked;
    search->unreached.words[start / 64] ^= UINT64_C(1) << start % 64;
    search->made_true = (NodeSet){{0}};
    search->queued = 0;
    make_false(search, start, NO_NODE, 2, best);
    for (int length = 4, taken = 0; length <= best->length && taken < search->queued; length += 2)
        for (const int end = search->queued; taken < end; taken++) {
            const int node = search->queue[taken];
            for (int i = 0; i < WORDS; i++) {
                uint64_t fresh = weak_links[node].words[i] & search->unreached.words[i];
                for (search->unreached.words[i] ^= fresh; fresh; fresh &= fresh - 1)
                    make_false(search, 64 * i + __builtin_ctzll(fresh), node, length, best);
            }
        }
}

bool chain_find(const Pencil *pencil, Chain *chain, Step *step) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_weak_links);
    ChainSearch search;
    find_links(&search, pencil);
    chain->length = INT_MAX;
    for (int start = 0; start < CANDIDATES; start++)
        if (search.strong_count[start] > 0) search_from(&search, start, chain);
    if (chain->length == INT_MAX) return false;
    const NodeSet *first = &weak_links[chain->nodes[0]],
                  *last = &weak_links[chain->nodes[chain->length - 1]];
    step->removals = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        unsigned digits = 0;
        for (unsigned left = pencil->candidates[cell]; left; left &= left - 1) {
            const int node = NINE * cell + __builtin_ctz(left);
            if (set_has(first, node) && set_has(last, node)) digits |= left & -left;
        }
        step_remove(pencil, cell, digits, step);
    }
    return true;
}
