#include "ludex/sudoku/grid.h"

#include "ludex/base/lexicon.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

static UnitMap map;

static void fill_map(void) {
    for (int cell = 0; cell < CELLS; cell++) {
        const int row = cell / NINE, column = cell % NINE;
        const int units[] = {row / 3 * 3 + column / 3, FIRST_ROW + row, FIRST_COLUMN + column},
                  places[] = {row % 3 * 3 + column % 3, column, row};
        for (int i = 0; i < UNIT_KINDS; i++) {
            map.address[cell].unit[i] = (uint8_t)units[i];
            map.address[cell].place[i] = (uint8_t)places[i];
            map.cell[units[i]][places[i]] = (uint8_t)cell;
        }
    }
}

const UnitMap *unit_map(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_map);
    return &map;
}

bool cells_see_each_other(int a, int b) {
    const bool same_row = a / NINE == b / NINE, same_column = a % NINE == b % NINE;
    const bool same_box = a / BAND_CELLS == b / BAND_CELLS && a % NINE / 3 == b % NINE / 3;
    return a != b && (same_row || same_column || same_box);
}

GridText grid_format(const Grid *grid) {
    GridText out;
    /* A dot is two before '0'. With no branch and 80 cells, this loop compiles to vectors. */
    for (int cell = 0; cell < CELLS - 1; cell++)
        out.text[cell] = (char)('0' + grid->digit[cell] - 2 * (grid->digit[cell] == 0));
    out.text[CELLS - 1] = ".123456789"[grid->digit[CELLS - 1]];
    out.text[CELLS] = '\0';
    return out;
}

GridText grid_label(const Grid *grid) {
    GridText label;
    snprintf(label.text, sizeof label.text, "sudoku_%016" PRIx64,
             fnv1a((Span){grid_format(grid).text, CELLS}));
    return label;
}

bool grid_from_text(const char *text, Grid *grid) {
    for (int cell = 0; cell < CELLS; cell++) {
        if (text[cell] != '.' && (text[cell] < '1' || text[cell] > '9')) return false;
        grid->digit[cell] = (uint8_t)(text[cell] == '.' ? 0 : text[cell] - '0');
    }
    return text[CELLS] == '\0' || is_space(text[CELLS]);
}

int grid_clues(const Grid *grid) {
    int clues = 0;
    for (int cell = 0; cell < CELLS; cell++) clues += grid->digit[cell] != 0;
    return clues;
}

/* An order of rows or columns that keeps each band together; if `centred`, lines that were
 * equally far from the middle stay so. */
static void shuffle_lines(Random *random, bool centred, int lines[NINE]) {
    int bands[3], within[3];
    random_order(random, bands, 3);
    if (centred) memcpy(bands, (const int[]){bands[0] < bands[2] ? 0 : 2, 1, 0}, sizeof bands);
    for (int band = 0; band < 3; band++) {
        random_order(random, within, 3);
        for (int i = 0; i < 3; i++) lines[3 * band + i] = 3 * bands[band] + within[i];
    }
    if (!centred) return;
    lines[3] = lines[3] < lines[5] ? 3 : 5;
    lines[4] = 4;
    for (int i = 0; i < 4; i++) lines[NINE - 1 - i] = NINE - 1 - lines[i];
}

Grid grid_disguised(const Grid *grid, bool centred, Random random) {
    int rows[NINE], columns[NINE], digits[NINE];
    shuffle_lines(&random, centred, rows);
    shuffle_lines(&random, centred, columns);
    random_order(&random, digits, NINE);
    const bool flipped = random_below(&random, 2);
    Grid other;
    for (int cell = 0; cell < CELLS; cell++) {
        const int row = rows[cell / NINE], column = columns[cell % NINE],
                  digit = grid->digit[flipped ? column * NINE + row : row * NINE + column];
        other.digit[cell] = (uint8_t)(digit ? digits[digit - 1] + 1 : 0);
    }
    return other;
}

/* The line above a band or below it, for cells of this width. */
static void draw_rule(size_t width, Buffer *out) {
    for (int box = 0; box < 3; box++) {
        buffer_add_char(out, '+');
        buffer_repeat(out, '-', 3 * (width + 1) + 1);
    }
    buffer_add_text(out, "+\n");
}

void grid_draw(const Grid *grid, const uint16_t *candidates, Buffer *out) {
    size_t width = candidates ? strlen("[1]") : 1;
    for (int cell = 0; candidates && cell < CELLS; cell++)
        if ((size_t)__builtin_popcount(candidates[cell]) > width)
            width = (size_t)__builtin_popcount(candidates[cell]);
    for (int cell = 0; cell < CELLS; cell++) {
        if (cell % BAND_CELLS == 0) draw_rule(width, out);
        if (cell % 3 == 0) buffer_add_text(out, "| ");
        const size_t start = out->length;
        if (!candidates) buffer_add_char(out, ".123456789"[grid->digit[cell]]);
        else if (grid->digit[cell]) buffer_printf(out, "[%d]", grid->digit[cell]);
        for (unsigned left = candidates ? candidates[cell] : 0; left; left &= left - 1)
            buffer_add_integer(out, __builtin_ctz(left) + 1);
        buffer_repeat(out, ' ', width + 1 - (out->length - start));
        if (cell % NINE == NINE - 1) buffer_add_text(out, "|\n");
    }
    draw_rule(width, out);
}
