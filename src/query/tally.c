/* A value's key in the lexicon is its type and then its bytes. A whole real has the key of the
 * integer that it equals. */
#include "ludex/query/tally.h"

#include "ludex/base/memory.h"

static bool is_within_integers(double real) { return real >= -0x1p63 && real < 0x1p63; }

int tally_change(Tally *tally, Cell value, int change, Error *error) {
    const CellType type = value.type;
    if (type == CELL_REAL && is_within_integers(value.real) && value.real == trunc(value.real))
        value = cell_integer((int64_t)value.real);
    tally->key.length = 0;
    buffer_add_char(&tally->key, (char)value.type);
    if (cell_has_bytes(value)) buffer_add(&tally->key, value.text.start, value.text.length);
    else buffer_add(&tally->key, &value.integer, sizeof value.integer);
    const int size = tally_size(tally);
    if (!buffer_check(&tally->key, error) ||
        !grow(&tally->entries, &tally->capacity, (size_t)size + 1, sizeof(TallyEntry), error))
        return -1;
    const int number = lexicon_add(&tally->keys, buffer_span(&tally->key), error);
    if (number == size) tally->entries[number].type = type;
    if (number >= 0) tally->entries[number].count += change;
    return number;
}

void tally_free(Tally *tally) {
    lexicon_free(&tally->keys);
    free(tally->entries);
    buffer_free(&tally->key);
    *tally = (Tally){0};
}

static Cell key_value(const Tally *tally, int number) {
    const Span key = lexicon_word(&tally->keys, number);
    Cell value = {.type = (CellType)key.start[0], .text = span_after(key, 1)};
    if (!cell_has_bytes(value)) memcpy(&value.integer, key.start + 1, sizeof value.integer);
    return value;
}

Cell tally_value(const Tally *tally, int number) {
    const Cell value = key_value(tally, number);
    return value.type == tally->entries[number].type ? value : cell_real((double)value.integer);
}

/* The real is a key's, so it equals no integer. Beyond 2^53 a cast of the integer would round. */
static bool is_integer_less(int64_t integer, double real) {
    return is_within_integers(real) ? integer <= (int64_t)floor(real) : real > 0;
}

bool tally_is_less(const Tally *tally, int number, int other) {
    const Cell a = key_value(tally, number), b = key_value(tally, other);
    if (a.type == CELL_INTEGER && b.type == CELL_REAL) return is_integer_less(a.integer, b.real);
    if (a.type == CELL_REAL && b.type == CELL_INTEGER) return !is_integer_less(b.integer, a.real);
    if (a.type != b.type) return a.type < b.type;
    if (a.type == CELL_INTEGER) return a.integer < b.integer;
    if (a.type == CELL_REAL) return a.real < b.real;
    const bool shorter = a.text.length < b.text.length;
    const int order = memcmp(a.text.start, b.text.start, shorter ? a.text.length : b.text.length);
    return order == 0 ? shorter : order < 0;
}

static bool begin_profile(Sink *sink, const Column *columns, Error *error) {
    Profile *profile = (Profile *)sink;
    profile->columns = columns_copy(columns, sink->width, false, error);
    profile->seen = allocate(sink->width, sizeof(ColumnProfile), error);
    if (!profile->columns || !profile->seen) return false;
    for (size_t i = 0; i < sink->width; i++)
        profile->seen[i] = (ColumnProfile){.least = INFINITY, .most = -INFINITY};
    return true;
}

static bool profile_row(Sink *sink, const Cell *cells, Error *error) {
    const Profile *profile = (Profile *)sink;
    for (size_t i = 0; i < sink->width; i++) {
        ColumnProfile *seen = &profile->seen[i];
        const Cell *cell = &cells[i];
        seen->nulls += cell->type == CELL_NULL;
        if (cell->type == CELL_NULL) continue;
        seen->types |= 1 << cell->type;
        if (!cell_has_bytes(*cell)) {
            const double number = cell->type == CELL_REAL ? cell->real : (double)cell->integer;
            if (number <= seen->least) seen->least = number;
            if (number >= seen->most) seen->most = number;
        }
        if (seen->too_varied) continue;
        if (tally_change(&seen->tally, *cell, 1, error) < 0) return false;
        seen->too_varied = profile->is_too_varied && profile->is_too_varied(seen, *cell);
    }
    return true;
}

Profile profile_new(VarietyTest is_too_varied) {
    return (Profile){{.begin = begin_profile, .row = profile_row}, .is_too_varied = is_too_varied};
}

void profile_free(Profile *profile) {
    for (size_t i = 0; profile->seen && i < profile->sink.width; i++)
        tally_free(&profile->seen[i].tally);
    free(profile->seen);
    free(profile->columns);
}
