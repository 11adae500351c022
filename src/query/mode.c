/* The aggregate mode. The values play a knockout tournament, in which the commoner of two wins.
 * When a count changes, only that value's matches are played again, so a window never searches all
 * the values.
 *
 * With room for n values, node n + v is the value numbered v, and each node i below n holds the
 * winner of nodes 2i and 2i + 1. Node 1 is the final. */
#include "ludex/query/functions.h"

#include "ludex/base/memory.h"
#include "ludex/query/tally.h"

typedef struct {
    Tally tally;
    int *winners;
    size_t room; /* 0 until a result is asked for, and when the values have outgrown it */
} Mode;

static int winner_at(const Mode *mode, size_t node) {
    return node < mode->room ? mode->winners[node] : (int)(node - mode->room);
}

static int64_t count_of(const Mode *mode, int number) {
    return number < tally_size(&mode->tally) ? mode->tally.entries[number].count : 0;
}

static void play(Mode *mode, size_t node) {
    const int a = winner_at(mode, 2 * node), b = winner_at(mode, 2 * node + 1);
    const int64_t count = count_of(mode, a), other = count_of(mode, b);
    const bool tied = count == other && count > 0;
    const bool a_wins = tied ? tally_is_less(&mode->tally, a, b) : count > other;
    mode->winners[node] = a_wins ? a : b;
}

static bool play_all(Mode *mode, Error *error) {
    const size_t room = 2 * (size_t)tally_size(&mode->tally) + 2;
    free(mode->winners);
    mode->winners = allocate(room, sizeof(int), error);
    if (!mode->winners) return false;
    mode->room = room;
    for (size_t node = room - 1; node > 0; node--) play(mode, node);
    return true;
}

static void change_count(sqlite3_context *call, sqlite3_value *given, int change) {
    Mode *mode = function_state(call, sizeof(Mode));
    const Cell value = cell_of_value(given);
    if (!mode || value.type == CELL_NULL) return;
    Error error;
    const int number = tally_change(&mode->tally, value, change, &error);
    if (number < 0) function_fail(call, &error);
    else if ((size_t)number >= mode->room) mode->room = 0;
    else
        for (size_t node = (mode->room + (size_t)number) / 2; node > 0; node /= 2) play(mode, node);
}

static void enter_mode(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    change_count(call, values[0], 1);
}

static void leave_mode(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    change_count(call, values[0], -1);
}

static void give_mode(sqlite3_context *call) {
    Mode *mode = function_state(call, sizeof(Mode));
    if (!mode) return;
    Error error;
    if (mode->room == 0 && !play_all(mode, &error)) function_fail(call, &error);
    else if (count_of(mode, mode->winners[1]) > 0)
        function_give(call, tally_value(&mode->tally, mode->winners[1]));
    else sqlite3_result_null(call);
}

static void finish_mode(sqlite3_context *call) {
    give_mode(call);
    Mode *mode = sqlite3_aggregate_context(call, 0);
    if (!mode) return;
    tally_free(&mode->tally);
    free(mode->winners);
}

const Aggregate mode_aggregate = {enter_mode, leave_mode, give_mode, finish_mode};
