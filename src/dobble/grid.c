/* From the reader's records to a grid of words. Lists in brackets are opened, and the long form
 * that dobble_symbols exports is gathered into a row for each card. */
#include "ludex/base/memory.h"
#include "ludex/base/number_format.h"
#include "ludex/dobble/deck_file.h"

typedef struct {
    WordGrid *grid;
    size_t count; /* cells so far, in rows of any length */
    size_t *ends, end_room;
    size_t card_column, symbol_column; /* in the long form; else SIZE_MAX */
    int last_card;
} Loader;

static bool add_cell(Loader *loader, Span text, Error *error) {
    WordGrid *grid = loader->grid;
    if (loader->count == MAX_CELLS)
        return FAIL(error, "there are more than the limit of %s cells",
                    with_commas(MAX_CELLS).text);
    if (grid->words.text.length > MAX_HELD_BYTES)
        return FAIL(error, "its symbols' names take more than the limit of %d MB",
                    MAX_HELD_BYTES >> 20);
    const int word = text.length ? lexicon_add(&grid->words, text, error) : BLANK;
    if ((text.length && word < 0) ||
        !grow(&grid->cells, &grid->capacity, loader->count + 1, sizeof(int), error))
        return false;
    grid->cells[loader->count++] = word;
    return true;
}

static bool end_row(Loader *loader, Error *error) {
    WordGrid *grid = loader->grid;
    const size_t start = loader->ends && grid->rows ? loader->ends[grid->rows - 1] : 0;
    if (loader->count == start) return true;
    if (grid->rows > MAX_CARDS)
        return FAIL(error, "there are more than the limit of %s cards",
                    with_commas(MAX_CARDS).text);
    if (!grow(&loader->ends, &loader->end_room, (size_t)grid->rows + 1, sizeof(size_t), error))
        return false;
    if (loader->count - start > (size_t)grid->width) grid->width = (int)(loader->count - start);
    loader->ends[grid->rows++] = loader->count;
    return true;
}

/* [1,2,3] or ["tea pot","owl"] is a card, and a list of those is a deck. */
static bool add_lists(Loader *loader, const char *at, Error *error) {
    for (bool ok = true; ok;) {
        at += strspn(at, "[, \t\r\n");
        if (!*at) return true;
        const bool quoted = *at == '"';
        size_t length = strcspn(at + quoted, quoted ? "\"" : ",]");
        while (quoted && at[length] == '\\' && at[length + 1])
            length += 1 + strcspn(at + length + 2, "\"");
        ok = *at == ']' ? end_row(loader, error)
                        : add_cell(loader, span_trim((Span){at + quoted, length}), error);
        at += *at == ']' ? 1 : length + quoted + (quoted && at[length + 1]);
    }
    return false;
}

/* Whatever came before the first list was a title or a header. */
static bool start_lists(Loader *loader, Error *error) {
    enum { MOST_ABOVE = 3 };
    WordGrid *grid = loader->grid;
    if (grid->listed) return true;
    if (grid->rows > MOST_ABOVE)
        return FAIL(error, "this card is a list in brackets, and those above it are not");
    grid->listed = true;
    grid->rows = grid->width = 0;
    loader->count = 0;
    return true;
}

static bool add_spaced(Loader *loader, const Record *record, Error *error) {
    loader->grid->spaced = true;
    for (size_t i = 0; i < record->used; i++)
        for (Span rest = record->fields[i].text, word; span_next(&rest, " \t", &word);) {
            /* "Card 3:" is one cell. */
            if (word.start == record->fields[0].text.start && span_is(word, "card") &&
                rest.length > 1 && is_digit(rest.start[1]))
                continue;
            if (!add_cell(loader, word, error)) return false;
        }
    return end_row(loader, error);
}

static bool add_long_form(Loader *loader, const Record *record, Error *error) {
    const Span card = record_field(record, loader->card_column).text;
    const int word = lexicon_add(&loader->grid->words, card, error);
    const bool same = word == loader->last_card;
    loader->last_card = word;
    return word >= 0 && (same || (end_row(loader, error) && add_cell(loader, card, error))) &&
           add_cell(loader, record_field(record, loader->symbol_column).text, error);
}

static bool add_record(Loader *loader, const Record *record, bool is_list, Error *error) {
    if (loader->symbol_column != SIZE_MAX) return add_long_form(loader, record, error);
    size_t card = SIZE_MAX, symbol = SIZE_MAX, symbols = 0;
    for (size_t i = 0; i < record->used; i++) {
        const Span text = record->fields[i].text;
        if (text.start[0] == '[' && text.start[text.length - 1] == ']' && strchr(text.start, ','))
            return start_lists(loader, error) && add_lists(loader, text.start, error);
        if (loader->count > 0) continue;
        if (span_is(text, "card")) card = i;
        if (span_is(text, "symbol")) symbol = i;
        symbols += starts_with_any_case(text.start, "symbol");
    }
    if (loader->grid->listed)
        return FAIL(error, "this row has no list in brackets, as those above it have");
    if (card != SIZE_MAX && symbol != SIZE_MAX && symbols == 1) {
        loader->card_column = card;
        loader->symbol_column = symbol;
        return add_cell(loader, span_of("card"), error);
    }
    if (is_list) return add_spaced(loader, record, error);
    for (size_t i = 0; i < record->used; i++)
        if (!add_cell(loader, record->fields[i].text, error)) return false;
    return end_row(loader, error);
}

static bool square_up(const Loader *loader, Error *error) {
    WordGrid *grid = loader->grid;
    const size_t width = (size_t)grid->width, cells = (size_t)grid->rows * width;
    if (cells > MAX_CELLS)
        return FAIL(error, "its rows and columns make more than the limit of %s cells",
                    with_commas(MAX_CELLS).text);
    if (!grow(&grid->cells, &grid->capacity, cells, sizeof(int), error)) return false;
    for (size_t row = (size_t)grid->rows; loader->ends && row-- > 0;) {
        const size_t start = row ? loader->ends[row - 1] : 0, length = loader->ends[row] - start;
        memmove(grid->cells + row * width, grid->cells + start, length * sizeof(int));
        for (size_t column = length; column < width; column++)
            grid->cells[row * width + column] = BLANK;
    }
    return true;
}

bool grid_read(Reader *reader, WordGrid *grid, Error *error) {
    Loader loader = {
        .grid = grid, .card_column = SIZE_MAX, .symbol_column = SIZE_MAX, .last_card = -1};
    Record *record = NULL;
    bool ok = true;
    grid->listed = reader->rest.start[strspn(reader->rest.start, " \t\r\n")] == '[';
    if (grid->listed) { /* it is JSON, not CSV */
        Buffer text = {0};
        buffer_add(&text, reader->rest.start, reader->rest.length);
        ok = input_read_all(&reader->input, MAX_HELD_BYTES, &text, error) &&
             add_lists(&loader, buffer_text(&text), error);
        buffer_free(&text);
    } else {
        while (ok && (ok = reader_next(reader, &record, error)) && record)
            ok = add_record(&loader, record, reader->dialect.is_list, error) ||
                 reader_fail_at(reader, record->line, error);
    }
    ok = ok && ((end_row(&loader, error) && square_up(&loader, error)) ||
                FAIL_AT(error, "%s", reader->input.name));
    free(loader.ends);
    return ok;
}

bool grid_transpose(WordGrid *grid, Error *error) {
    const size_t rows = (size_t)grid->rows, width = (size_t)grid->width;
    int *cells = allocate(rows * width, sizeof(int), error);
    if (!cells) return false;
    for (size_t i = 0; i < rows * width; i++) cells[i % width * rows + i / width] = grid->cells[i];
    free(grid->cells);
    grid->rows = (int)width;
    grid->width = (int)rows;
    grid->cells = cells;
    grid->capacity = rows * width;
    return true;
}

void grid_free(WordGrid *grid) {
    free(grid->cells);
    lexicon_free(&grid->words);
    *grid = (WordGrid){0};
}
