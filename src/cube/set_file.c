/* A file has a cube on each row: in one cell, or a face in each, with perhaps a name beside it. A
 * header of face names gives their order. */
#include "ludex/base/number_format.h"
#include "ludex/cube/set.h"
#include "ludex/read/reader.h"

#include <stdio.h>

typedef struct {
    ToolCall *call;
    CubeSet *set;
    Reader reader;
    size_t columns[FACES], named; /* those that the header names: six faces, one `cube`, or none */
} CubeFile;

/* "Top", "top face", "face_u". */
static char face_letter_of(Span name) {
    static const char *const names[FACES] = {"d down bottom base", "f front", "u up top",
                                             "b back rear",        "l left",  "r right"};
    char word[16] = "";
    int words = 0;
    for (Span piece; span_next(&name, " _", &piece);)
        if (!span_is(piece, "face") && !span_is(piece, "side") && words++ == 0)
            snprintf(word, sizeof word, "%.*s", piece.length < 15 ? (int)piece.length : 15,
                     piece.start);
    for (int face = 0; words == 1 && face < FACES; face++)
        if (is_one_of(word, names[face])) return "DFUBLR"[face];
    return '\0';
}

/* `found` tells whether the row was a header that names its columns. */
static bool read_header(CubeFile *file, const Record *record, bool *found, Error *error) {
    char letters[FACES + 2] = "";
    size_t count = 0, spelt = 0, columns[FACES + 1], whole = SIZE_MAX;
    Span rest = record->fields[0].text, name;
    for (size_t i = 0; record->used == 1 ? span_next(&rest, " ", &name) : i < record->used; i++) {
        if (record->used > 1) name = record->fields[i].text;
        if (count <= FACES && (letters[count] = face_letter_of(name))) {
            columns[count++] = i;
            spelt += name.length > 1;
        }
        if (record->used > 1 ? span_is(name, "cube") || span_is(name, "cubes")
                             : is_one_of(record->fields[0].text.start, "cube cubes"))
            whole = i;
    }
    FaceOrder order;
    const bool has_faces = face_order_parse(letters, &order, error);
    const bool fixed =
        option_given(file->call->arguments, &faces_option) || file->set->assembly.size > 0;
    const bool disagrees =
        has_faces && fixed && !same_text(order.letters, file->set->order.letters);
    *found = has_faces || whole != SIZE_MAX;
    if (!has_faces && spelt > 2 && !fixed)
        return FAIL(error, "the header names only some of the faces; call them bottom, front, top, "
                           "back, left and right, or give --faces");
    if (disagrees && (whole == SIZE_MAX || whole == 0))
        return FAIL(error, "the header gives the order %s, but --faces or the cubes before have %s",
                    order.letters, file->set->order.letters);
    if (has_faces && !disagrees) {
        file->set->order = order;
        memcpy(file->columns, columns, sizeof file->columns);
        file->named = record->used > 1 ? FACES : 0;
    } else {
        file->columns[0] = whole;
        file->named = whole != SIZE_MAX && (has_faces || record->filled < FACES);
        *found |= spelt > 2;
    }
    return true;
}

/* The row's last cell, without a number or a name before the cube: "1 BRRRGY", "Cube 1: BRRRGY". */
static Span cube_text(const Record *record) {
    const char *text = record->fields[record->used - 1].text.start;
    const size_t number = strspn(text, "0123456789.)");
    int spaces = 0;
    for (const char *c = text; *c; c++) spaces += *c == ' ';
    if (strrchr(text, ':')) text = strrchr(text, ':') + 1;
    else if (number > 0 && number < 4 && text[number] == ' ' && spaces != FACES - 1) text += number;
    return span_trim(span_of(text));
}

/* A title has spaces and is no row of six words; a plain header numbers its columns: side 1,
 * side 2. */
static bool is_title(const Record *record) {
    const Span last = cube_text(record);
    if (record->filled >= FACES)
        return is_letter(last.start[0]) && is_digit(last.start[last.length - 1]) && last.length > 3;
    int words = 0, cubes = 0;
    for (Span rest = last, word; span_next(&rest, " ", &word); words++)
        cubes += word.length == FACES || strchr(word.start, '/');
    return words != 1 && words != FACES && (cubes < words || words == 0);
}

static bool add_row(CubeFile *file, const Record *record, Error *error) {
    Span faces[FACES + 1], rest = cube_text(record);
    size_t count = 0;
    if (file->named == 1)
        return set_add_text(file->set, record_field(record, file->columns[0]).text, false, error);
    if (file->named == FACES || record->used == FACES || record->used == FACES + 1) {
        for (; count < FACES; count++)
            faces[count] = record_field(record, file->named ? file->columns[count]
                                                            : record->used - FACES + count)
                               .text;
    } else if (record->used > 2) {
        return FAIL(error,
                    "this row has %zu cells; a cube is one cell or six, after perhaps a name",
                    record->used);
    }
    for (const bool spaced = count == 0 && !strchr(rest.start, ',');
         spaced && count <= FACES && span_next(&rest, " ", &faces[count]);)
        count++;
    if (count != FACES) return set_add_text(file->set, cube_text(record), false, error);
    Buffer typed = {0};
    for (size_t i = 0; i < FACES; i++)
        buffer_printf(&typed, "%s%.*s", i ? "," : "", SPAN_SHOWN(faces[i]));
    const bool ok = buffer_check(&typed, error) &&
                    set_add_faces(file->set, faces, buffer_span(&typed), CUBE_WORDS, error);
    buffer_free(&typed);
    return ok;
}

/* Leaves `first` at the first row of cubes. Whatever stands above a header is a title. */
static bool find_cubes(CubeFile *file, const Records *records, size_t *first, Error *error) {
    const HeaderFlag flag = file->reader.header;
    bool found = false;
    for (size_t i = 0; !found && flag != HEADER_ABSENT && i < records->count; i++) {
        if (!read_header(file, &records->at[i], &found, error))
            return reader_fail_at(&file->reader, records->at[i].line, error);
        *first = found ? i + 1 : flag == HEADER_PRESENT;
    }
    if (found || flag != HEADER_UNKNOWN) return true;
    for (; *first < records->count && is_title(&records->at[*first]); ++*first)
        context_note(file->call->context, "%s: passed over line %s as a title or header",
                     file->reader.input.name, with_commas(records->at[*first].line).text);
    return true;
}

bool set_add_file(CubeSet *set, ToolCall *call, const char *path, Error *error) {
    enum { MOST_ROWS = 1000 };
    CubeFile file = {.call = call, .set = set};
    Records records = {0};
    size_t row = 0;
    bool ok =
        reader_open(&file.reader, call->context, path, call->arguments, error) &&
        reader_collect(&file.reader, MOST_ROWS, &records, error) &&
        find_cubes(&file, &records, &row, error) &&
        (records.count < MOST_ROWS || FAIL(error, "%s has far more rows than the limit of %d cubes",
                                           file.reader.input.name, MAX_CUBES));
    for (; ok && row < records.count; row++) {
        const Record *record = &records.at[row];
        const int before = set->assembly.size;
        if (record->fields[0].text.start[0] == '#' && record->filled == 1) continue;
        ok = (add_row(&file, record, error) &&
              (set->assembly.size > before || FAIL(error, "there is no cube in this row"))) ||
             reader_fail_at(&file.reader, record->line, error);
    }
    records_free(&records);
    reader_close(&file.reader);
    return ok;
}
