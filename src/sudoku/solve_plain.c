/* Backtracking on the 324 things that must be so: each cell has a digit, and each unit has a place
 * for each digit. It branches on the one with the fewest ways left, divided by how often it has
 * failed, so a contradiction in one corner is found there, rather than under every filling of the
 * rest. */
#include "ludex/sudoku/solve.h"

enum { NEEDS = CELLS + UNITS * NINE, NONE_LEFT = -1 };

typedef struct {
    Context *context;
    const UnitMap *map;
    Attempt *attempt;
    const uint16_t *marks; /* or NULL */
    int limit;
    int64_t failures[NEEDS];
    Error *error;
    bool failed;
} Search;

typedef struct {
    Grid grid;
    unsigned used[UNITS];
} Position;

static unsigned candidates_of(const Search *search, const Position *position, int cell) {
    const uint8_t *units = search->map->address[cell].unit;
    const unsigned allowed = search->marks ? search->marks[cell] : ALL_NINE;
    const unsigned *used = position->used;
    if (position->grid.digit[cell]) return 0;
    return allowed & ~(used[units[UNIT_BOX]] | used[units[UNIT_ROW]] | used[units[UNIT_COLUMN]]);
}

static void write_in(const Search *search, Position *position, int cell, int digit) {
    position->grid.digit[cell] = (uint8_t)(digit + 1);
    for (int i = 0; i < UNIT_KINDS; i++)
        position->used[search->map->address[cell].unit[i]] |= 1U << digit;
}

/* A need is a cell, or CELLS + 9 * unit + digit. */
static bool is_met(const Position *position, int need) {
    if (need < CELLS) return position->grid.digit[need] != 0;
    return position->used[(need - CELLS) / NINE] >> (need - CELLS) % NINE & 1;
}

/* `ways` gets a bit for each digit or place. */
static int hardest_need(const Search *search, const Position *position, unsigned *ways) {
    unsigned options[NEEDS] = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        *ways = options[cell] = candidates_of(search, position, cell);
        if (!position->grid.digit[cell] && !(*ways & (*ways - 1))) return cell;
    }
    for (int cell = 0; cell < CELLS; cell++)
        for (unsigned left = options[cell]; left; left &= left - 1) {
            const CellPlace *at = &search->map->address[cell];
            for (int i = 0; i < UNIT_KINDS; i++)
                options[CELLS + NINE * at->unit[i] + __builtin_ctz(left)] |= 1U << at->place[i];
        }
    int hardest = NONE_LEFT;
    int64_t fewest = 0;
    for (int need = 0; need < NEEDS; need++) {
        if (is_met(position, need)) continue;
        const int64_t count = __builtin_popcount(options[need]);
        const bool is_harder =
            hardest == NONE_LEFT || count <= 1 ||
            count * (1 + search->failures[hardest]) < fewest * (1 + search->failures[need]);
        if (!is_harder) continue;
        hardest = need;
        fewest = count;
        *ways = options[need];
        if (count <= 1) break;
    }
    return hardest;
}

static void search_from(Search *search, const Position *position) {
    unsigned ways = 0;
    const int need = hardest_need(search, position, &ways);
    if (need == NONE_LEFT) {
        if (search->attempt->solutions++ == 0) search->attempt->solution = position->grid;
        return;
    }
    search->failures[need] += ways == 0;
    if (ways & (ways - 1)) search->failed = !context_continue(search->context, search->error);
    for (; ways && search->attempt->solutions < search->limit && !search->failed;
         ways &= ways - 1) {
        Position next = *position;
        if (need < CELLS) write_in(search, &next, need, __builtin_ctz(ways));
        else
            write_in(search, &next, search->map->cell[(need - CELLS) / NINE][__builtin_ctz(ways)],
                     (need - CELLS) % NINE);
        search_from(search, &next);
    }
}

bool solve_plainly(Context *context, Attempt *attempt, const uint16_t *marks, int limit,
                   Error *error) {
    Search search = {.context = context,
                     .map = unit_map(),
                     .attempt = attempt,
                     .marks = marks,
                     .limit = limit,
                     .error = error};
    Position position = {0};
    attempt->solutions = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        const int digit = attempt->puzzle.digit[cell] - 1;
        if (digit < 0) continue;
        if (!(candidates_of(&search, &position, cell) >> digit & 1)) return true;
        write_in(&search, &position, cell, digit);
    }
    search_from(&search, &position);
    return !search.failed;
}
