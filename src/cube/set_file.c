#include "ludex/cube/set_file.h"

#include "ludex/read/heading.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROWS = 1000 };
_Static_assert(MAX_CUBES == 10, "the message about MOST_ROWS names it");

/* What a header says. Each place is a column, or NO_COLUMN. */
typedef struct {
    FaceOrder order;
    bool has_order;
    size_t face[FACES]; /* in that order; NO_COLUMN if the names are all in one cell */
    int spelt;          /* how many faces it names in full words */
    size_t cube, position, order_of_row;
} CubeColumns;

typedef struct {
    DataFile file;
    CubeSet *set;
    CubeColumns columns;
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

static CubeColumns columns_of(const Record *header) {
    CubeColumns columns = {.cube = heading_column(header, "cube cubes"),
                           .position = heading_column(header, "position"),
                           .order_of_row = heading_column(header, "faces")};
    const size_t colors = heading_column(header, "colors colours");
    if (columns.cube == NO_COLUMN) columns.cube = heading_column(header, "label puzzle");
    else if (colors != NO_COLUMN && header->used == 2) columns.cube = colors;
    for (int place = 0; place < FACES; place++) columns.face[place] = NO_COLUMN;
    if (!header) return columns;
    char letters[FACES + 2] = "";
    const bool one_cell = header->used == 1;
    Span rest = header->fields[0].text, name = {0};
    for (size_t i = 0, count = 0;
         count <= FACES && (one_cell ? span_next(&rest, " ", &name) : i < header->used); i++) {
        if (!one_cell) name = header->fields[i].text;
        letters[count] = face_letter_of(name);
        if (!letters[count]) continue;
        if (!one_cell && count < FACES) columns.face[count] = i;
        columns.spelt += name.length > 1;
        count++;
    }
    Error no_order;
    columns.has_order = face_order_parse(letters, &columns.order, &no_order);
    if (!columns.has_order) columns.face[0] = NO_COLUMN;
    return columns;
}

static bool obey_header(CubeFile *self, Error *error) {
    CubeColumns *columns = &self->columns;
    FaceOrder *order = &self->set->order;
    const bool fixed =
        option_given(self->file.reader.arguments, &faces_option) || set_count(self->set) > 0;
    if (!columns->has_order) {
        /* Beside six cells for the faces, `cube` heads their names. */
        const bool wide = self->file.header->filled >= FACES && columns->order_of_row == NO_COLUMN;
        if (wide && heading_is(record_text(self->file.header, columns->cube), "cube cubes"))
            columns->cube = NO_COLUMN;
        return columns->spelt <= 2 || fixed ||
               FAIL(error, "the header names only some of the faces; call them bottom, front, top, "
                           "back, left and right, or give --faces");
    }
    if (!fixed || same_text(columns->order.letters, order->letters)) {
        *order = columns->order;
        return true;
    }
    /* `cube new` writes each cube in the order of its --faces too, after its position. */
    columns->face[0] = NO_COLUMN;
    return (columns->cube != NO_COLUMN && columns->cube > 0) ||
           FAIL(error, "the header gives the order %s, but --faces or the cubes before have %s",
                columns->order.letters, order->letters);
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

/* A colour comes twice among its faces, as no name does in a header. */
static bool is_surely_a_cube(const Record *record) {
    const Span last = cube_text(record);
    const bool in_cells = record->used >= FACES;
    if (!in_cells && (last.length != FACES ||
                      strspn(last.start, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") != FACES))
        return false;
    for (size_t face = 1; face < FACES; face++)
        for (size_t other = 0; other < face; other++) {
            const char *text = record_text(record, record->used - 1 - face);
            if (in_cells ? *text && same_name(text, record_text(record, record->used - 1 - other))
                         : last.start[face] == last.start[other])
                return true;
        }
    return false;
}

static bool is_header(const Record *record) {
    const CubeColumns columns = columns_of(record);
    if (columns.has_order || columns.spelt > 2) return true;
    const Span last = cube_text(record);
    if (record->filled >= FACES && is_letter(last.start[0]) &&
        is_digit(last.start[last.length - 1]) && last.length > 3)
        return true; /* side 1, side 2, ... */
    return columns.cube != NO_COLUMN && !is_surely_a_cube(record);
}

static bool looks_like_cubes(const Record *record) {
    if (record->filled >= FACES) return true;
    int words = 0, cubes = 0, letters = 0;
    for (Span rest = cube_text(record), word; span_next(&rest, " ", &word); words++) {
        cubes += word.length == FACES || strchr(word.start, '/');
        letters += word.length == 1;
    }
    const bool count = record->filled == 1 && is_digit(*record_text(record, 0)) &&
                       record->fields[0].text.length <= 2;
    const bool faces = words >= 2 && letters == words; /* if not six of them, a mistake */
    return !count && words > 0 && (words == 1 || words == FACES || cubes == words || faces);
}

/* "Boards" is a word, where BRRRGY and brrrgy are cubes. */
static bool is_capitalized(const char *text) {
    return text[0] != lower_case(text[0]) &&
           strspn(text + 1, "abcdefghijklmnopqrstuvwxyz") == FACES - 1 && !text[FACES];
}

/* Whatever stands above a header is a title, though it may have six letters or six words. */
static RowKind judge_row(DataFile *file, size_t row) {
    const Record *record = &file->top.at[row];
    for (size_t below = row + 1;
         record->filled < FACES && !is_surely_a_cube(record) && below < file->top.count; below++)
        if (is_header(&file->top.at[below])) return ROW_TITLE;
    if (is_header(record)) return ROW_HEADER;
    const bool stands_apart = record->filled == 1 && row + 1 < file->top.count &&
                              (record[1].filled > 1 || record[1].after_gap);
    if (stands_apart && is_capitalized(record_text(record, 0))) return ROW_TITLE;
    return looks_like_cubes(record) ? ROW_DATA : ROW_TITLE;
}

static bool add_faces(CubeSet *set, const Span faces[FACES], Error *error) {
    Buffer typed = {0};
    for (size_t i = 0; i < FACES; i++)
        buffer_printf(&typed, "%s%.*s", i ? "," : "", SPAN_SHOWN(faces[i]));
    const bool ok = buffer_check(&typed, error) &&
                    set_add_faces(set, faces, buffer_span(&typed), CUBE_WORDS, error);
    buffer_free(&typed);
    return ok;
}

/* `cube new` gives a cube as initials too, in whatever order, and only one form may have been
 * edited. */
static bool check_agreement(Span cube, const Span faces[FACES], Error *error) {
    if (cube.length != FACES || strspn(cube.start, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != FACES)
        return true;
    int balance[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < FACES; i++) {
        const char initial = *(span_is(faces[i], "black") ? "k" : faces[i].start);
        balance[(unsigned char)lower_case(cube.start[i])]++;
        balance[(unsigned char)lower_case(initial)]--;
    }
    for (size_t i = 0; i < COUNT_OF(balance); i++)
        if (balance[i] != 0)
            return FAIL(error,
                        "the cube %.*s and the faces beside it disagree; mend one, or remove it",
                        SPAN_SHOWN(cube));
    return true;
}

static bool add_cell(CubeFile *self, const Record *record, Error *error) {
    CubeSet *set = self->set;
    const char *letters = record_text(record, self->columns.order_of_row);
    FaceOrder order;
    if (face_order_parse(letters, &order, error) && !same_text(order.letters, set->order.letters)) {
        if (set_count(set) > 0 || option_given(self->file.reader.arguments, &faces_option))
            return FAIL(error,
                        "this row gives the order %s, but --faces or the cubes before have %s",
                        order.letters, set->order.letters);
        set->order = order;
    }
    return set_add_text(set, record_field(record, self->columns.cube).text, false, error);
}

static bool add_row(CubeFile *self, const Record *record, Error *error) {
    const CubeColumns *columns = &self->columns;
    Span faces[FACES + 1];
    if (columns->face[0] != NO_COLUMN) {
        for (size_t i = 0; i < FACES; i++) faces[i] = record_field(record, columns->face[i]).text;
        const Span cube =
            record_field(record, columns->position == NO_COLUMN ? NO_COLUMN : columns->cube).text;
        return check_agreement(cube, faces, error) && add_faces(self->set, faces, error);
    }
    if (columns->cube != NO_COLUMN) return add_cell(self, record, error);
    if (record->used == FACES || record->used == FACES + 1) {
        for (size_t i = 0; i < FACES; i++) faces[i] = record->fields[record->used - FACES + i].text;
        const char *colon = strrchr(faces[0].start, ':'); /* "Cube 1: blue" */
        if (colon) faces[0] = span_trim(span_of(colon + 1));
        return add_faces(self->set, faces, error);
    }
    if (record->used > 2)
        return FAIL(error,
                    "this row has %zu cells; a cube is one cell or six, after perhaps a name",
                    record->used);
    const Span text = cube_text(record);
    size_t words = 0;
    for (Span rest = text; words <= FACES && span_next(&rest, " ", &faces[words]);) words++;
    if (words == FACES && !strchr(text.start, ',')) return add_faces(self->set, faces, error);
    if (text.length == 1 && record->fields[0].text.length <= 3)
        return FAIL(
            error,
            "this row has one pair of faces; give each cube one row, as three pairs: RY/RB/GY");
    return set_add_text(self->set, text, false, error);
}

static long position_of(const CubeFile *self, const Record *record) {
    return strtol(record_text(record, self->columns.position), NULL, 10);
}

static void sort_by_position(const CubeFile *self) {
    const Records *top = &self->file.top;
    for (size_t row = self->file.first; row < top->count; row++) {
        const Record record = top->at[row];
        size_t place = row;
        for (; place > self->file.first &&
               position_of(self, &top->at[place - 1]) > position_of(self, &record);
             place--)
            top->at[place] = top->at[place - 1];
        top->at[place] = record;
    }
}

/* A row that repeats a position and its cube, as `cube solve --all` does, counts once. */
static bool add_position(CubeFile *self, size_t row, Error *error) {
    const Record *record = &self->file.top.at[row];
    const long position = position_of(self, record);
    const size_t cube = self->columns.cube;
    const bool placed = !self->set->list && position > 0;
    if (placed && row > self->file.first && position == position_of(self, record - 1))
        return (cube != NO_COLUMN &&
                same_text(record_text(record, cube), record_text(record - 1, cube))) ||
               FAIL(error, "two cubes have the position %ld; give one set at a time", position);
    const int before = set_count(self->set);
    return add_row(self, record, error) &&
           (set_count(self->set) > before || FAIL(error, "there is no cube in this row"));
}

bool set_add_file(CubeSet *set, ToolCall *call, const char *path, Error *error) {
    CubeFile self = {.file = {.judge = judge_row, .comments = COMMENTS_ALL}, .set = set};
    Reader *reader = &self.file.reader;
    bool ok = reader_open(reader, call->context, path, NULL, call->arguments, error) &&
              heading_keep_all(&self.file, set->list ? INT_MAX : MOST_ROWS,
                               "rows, for up to 10 cubes", error) &&
              heading_find(&self.file, error);
    const Record *header = self.file.header;
    self.columns = columns_of(header);
    ok =
        ok && (!header || obey_header(&self, error) || reader_fail_at(reader, header->line, error));
    if (ok && !set->list) sort_by_position(&self);
    for (size_t row = self.file.first; ok && row < self.file.top.count; row++)
        ok = add_position(&self, row, error) ||
             reader_fail_at(reader, self.file.top.at[row].line, error);
    data_close(&self.file);
    return ok;
}
