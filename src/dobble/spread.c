#include "ludex/dobble/spread.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/read/records.h"

static bool fail_too_many_cells(Error *error) {
    return FAIL(error, "its rows and columns make more than the limit of %s cells",
                with_commas(MAX_CELLS).text);
}

bool spread_add(Spread *spread, Span word, Error *error) {
    if (spread->count == MAX_CELLS) return fail_too_many_cells(error);
    if (spread->words.text.length > MAX_HELD_BYTES)
        return FAIL(error, "its symbols' names take more than the limit of %d MB",
                    MAX_HELD_BYTES >> 20);
    int number = BLANK;
    if (word.length > 0 && (number = lexicon_add(&spread->words, word, error)) < 0) return false;
    if (!grow(&spread->cells, &spread->capacity, spread->count + 1, sizeof(int), error))
        return false;
    spread->cells[spread->count++] = number;
    return true;
}

static size_t row_start(const Spread *spread, size_t row) {
    return row > 0 ? spread->row_ends[row - 1] : 0;
}

bool spread_end_row(Spread *spread, Error *error) {
    const size_t length = spread->count - row_start(spread, (size_t)spread->rows);
    if (length == 0) return true;
    if (spread->rows > MAX_CARDS)
        return FAIL(error, "there are more than the limit of %s cards",
                    with_commas(MAX_CARDS).text);
    if (!grow(&spread->row_ends, &spread->row_capacity, (size_t)spread->rows + 1, sizeof(size_t),
              error))
        return false;
    if (length > (size_t)spread->width) spread->width = (int)length;
    spread->row_ends[spread->rows++] = spread->count;
    return true;
}

/* Rows move up to their places from the last, so that none is overwritten before it has moved. */
bool spread_square_up(Spread *spread, Error *error) {
    const size_t width = (size_t)spread->width, cells = (size_t)spread->rows * width;
    if (cells > MAX_CELLS) return fail_too_many_cells(error);
    if (!grow(&spread->cells, &spread->capacity, cells, sizeof(int), error)) return false;
    for (size_t row = (size_t)spread->rows; row-- > 0;) {
        const size_t start = row_start(spread, row), length = spread->row_ends[row] - start;
        memmove(spread->cells + row * width, spread->cells + start, length * sizeof(int));
        for (size_t column = length; column < width; column++)
            spread->cells[row * width + column] = BLANK;
    }
    return true;
}

bool spread_transpose(Spread *spread, Error *error) {
    const size_t rows = (size_t)spread->rows, width = (size_t)spread->width;
    int *cells = allocate(rows * width, sizeof(int), error);
    if (!cells) return false;
    for (size_t i = 0; i < rows * width; i++)
        cells[i % width * rows + i / width] = spread->cells[i];
    free(spread->cells);
    spread->rows = (int)width;
    spread->width = (int)rows;
    spread->cells = cells;
    spread->capacity = rows * width;
    return true;
}

void spread_free(Spread *spread) {
    free(spread->cells);
    free(spread->row_ends);
    lexicon_free(&spread->words);
    *spread = (Spread){0};
}
