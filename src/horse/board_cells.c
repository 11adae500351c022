#include "ludex/horse/board_cells.h"

bool is_lane_number(const char *text) {
    text += strspn(text, "[({ +-");
    return is_digit(*text) && text[strspn(text, "0123456789.])} ")] == '\0' && !strchr(text, ' ');
}

/* A board or an attempt at one: three numbers and hardly a letter, or two and nothing else. */
static bool is_list(const char *text) {
    int numbers = 0, letters = 0;
    for (const char *c = text; *c; c++) {
        numbers += is_digit(*c) && !is_digit(c[1]);
        letters += is_letter(*c);
    }
    if (numbers == 2) return text[strspn(text, "0123456789 []")] == '\0';
    const bool date = numbers == 3 && strpbrk(text + 1, "-/.:");
    return numbers >= 3 && !date && (letters < numbers || strchr(text, '_'));
}

/* Passes over a name before a list: "Grandpa 3 6 8 ...", "Board 1: 3 6 8 ...". */
static const char *after_name(const char *text) {
    if (strrchr(text, ':')) text = strrchr(text, ':') + 1;
    while (strcspn(text, " ") < strcspn(text, "0123456789[(_")) text += strcspn(text, " ") + 1;
    return text;
}

const char *row_label(const Record *row) {
    for (size_t i = 0; i < row->used; i++) {
        const char *text = after_name(record_text(row, i));
        if (starts_with_any_case(text, "board_") && is_digit(text[6]) && strchr(text + 6, '_'))
            return text;
    }
    return NULL;
}

const char *row_list(const Record *row, size_t column) {
    const char *text = after_name(record_text(row, column));
    return is_list(text) && !starts_with_any_case(text, "board_") ? text : NULL;
}

const char *row_lane(const Record *row, size_t column) {
    const char *text = record_text(row, column), *colon = strstr(text, ": ");
    return colon && column == 0 ? colon + strspn(colon, ": ") : text;
}

CellRun row_numbers(const Record *row, size_t from) {
    size_t end = row->used;
    while (from < end && !is_lane_number(row_lane(row, from))) from++;
    while (end > from && !is_lane_number(row_lane(row, end - 1))) end--;
    return (CellRun){from, end > from ? end - from : 0};
}
