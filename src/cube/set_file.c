/* The cubes that a command's words give: typed, by a set's name, or in files.
 *
 * A file has a cube on each row: in one cell, or a face in each, with perhaps a name beside it. A
 * header of face names gives their order, and a column `position` the order of a puzzle's cubes. */
#include "ludex/cube/set.h"

#include "ludex/base/nearest.h"
#include "ludex/read/heading.h"

#include <limits.h>
#include <stdlib.h>

enum { COLUMN_CUBE, COLUMN_LABEL, COLUMN_COLORS, COLUMN_POSITION, COLUMN_ORDER };

/* The faces that a header names. */
typedef struct {
    FaceOrder order;
    bool has_order;       /* it names each of them once */
    bool in_columns;      /* and each heads a column that is to be read */
    size_t column[FACES]; /* in that order */
    int spelt;            /* how many it names in full words */
} NamedFaces;

typedef struct {
    DataFile file;
    CubeSet *set;
    NamedFaces faces;
    size_t cube; /* the column that has a whole cube in each cell, or NO_COLUMN */
} CubeFile;

/* "Top", "top face", "face_u". */
static char face_letter_of(Span name) {
    static const char *const names[FACES] = {"d down bottom base", "f front", "u up top",
                                             "b back rear",        "l left",  "r right"};
    Span word = {0};
    for (Span piece; span_next(&name, " _", &piece);) {
        if (span_is_one_of(piece, "face side")) continue;
        if (word.start) return '\0';
        word = piece;
    }
    for (int face = 0; word.start && face < FACES; face++)
        if (span_is_one_of(word, names[face])) return "DFUBLR"[face];
    return '\0';
}

/* The names are the header's cells, or the words of its only cell. */
static NamedFaces faces_named_in(const Record *header) {
    NamedFaces faces = {0};
    char letters[FACES + 2] = "";
    const bool one_cell = header->used == 1;
    Span rest = record_field(header, 0).text;
    for (size_t i = 0, count = 0; count <= FACES; i++) {
        Span name = record_field(header, i).text;
        if (one_cell ? !span_next(&rest, " ", &name) : i == header->used) break;
        letters[count] = face_letter_of(name);
        if (!letters[count]) continue;
        if (count < FACES) faces.column[count] = i;
        faces.spelt += name.length > 1;
        count++;
    }
    Error no_order;
    faces.has_order = face_order_parse(letters, &faces.order, &no_order);
    faces.in_columns = faces.has_order && !one_cell;
    return faces;
}

/* Whether --faces, or the cubes so far, have settled the order of the faces. */
static bool order_is_fixed(const CubeFile *self) {
    return option_given(self->file.reader.arguments, &faces_option) || set_count(self->set) > 0;
}

static bool obey_header(CubeFile *self, Error *error) {
    const Record *header = self->file.header;
    const size_t *column = self->file.column;
    self->faces = faces_named_in(header);
    self->cube = column[COLUMN_CUBE];
    if (self->cube == NO_COLUMN) self->cube = column[COLUMN_LABEL];
    else if (column[COLUMN_COLORS] != NO_COLUMN && header->used == 2)
        self->cube = column[COLUMN_COLORS];

    if (!self->faces.has_order) {
        /* Beside six cells for the faces, `cube` heads their names. */
        const bool wide = header->filled >= FACES && column[COLUMN_ORDER] == NO_COLUMN;
        if (wide && column[COLUMN_CUBE] != NO_COLUMN) self->cube = NO_COLUMN;
        if (self->faces.spelt <= 2 || order_is_fixed(self)) return true;
        return FAIL(error, "the header names only some of the faces; call them bottom, front, top, "
                           "back, left and right, or give --faces");
    }
    if (!order_is_fixed(self)) self->set->order = self->faces.order;
    if (same_text(self->faces.order.letters, self->set->order.letters)) return true;
    /* `cube new` writes each cube in the order of its --faces too, after its position. */
    self->faces.in_columns = false;
    if (self->cube != NO_COLUMN && self->cube > 0) return true;
    return FAIL(error, "the header gives the order %s, but --faces or the cubes before have %s",
                self->faces.order.letters, self->set->order.letters);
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

static bool is_header(const DataFile *file, const Record *record) {
    const NamedFaces faces = faces_named_in(record);
    if (faces.has_order || faces.spelt > 2) return true;
    const Span last = cube_text(record);
    const bool ends_like_side_6 =
        last.length > 3 && is_letter(last.start[0]) && is_digit(last.start[last.length - 1]);
    if (record->filled >= FACES && ends_like_side_6) return true;
    if (is_surely_a_cube(record)) return false;
    return heading_column(record, file->kind->headings[COLUMN_CUBE]) != NO_COLUMN ||
           heading_column(record, file->kind->headings[COLUMN_LABEL]) != NO_COLUMN;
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
static RowKind judge_row(const DataFile *file, size_t row) {
    const Record *record = &file->top.at[row];
    const bool may_be_title = record->filled < FACES && !is_surely_a_cube(record);
    for (size_t below = row + 1; may_be_title && below < file->top.count; below++)
        if (is_header(file, &file->top.at[below])) return ROW_TITLE;
    if (is_header(file, record)) return ROW_HEADER;
    const bool stands_apart = record->filled == 1 && row + 1 < file->top.count &&
                              (record[1].filled > 1 || record[1].after_gap);
    if (stands_apart && is_capitalized(record_text(record, 0))) return ROW_TITLE;
    return looks_like_cubes(record) ? ROW_DATA : ROW_TITLE;
}

static bool add_faces(CubeSet *set, const Span faces[FACES], Error *error) {
    AUTO(buffer_free) Buffer typed = {0};
    for (size_t i = 0; i < FACES; i++)
        buffer_printf(&typed, "%s%.*s", i ? "," : "", SPAN_SHOWN(faces[i]));
    return buffer_check(&typed, error) &&
           set_add_faces(set, faces, buffer_span(&typed), CUBE_WORDS, error);
}

/* `cube new` gives a cube as initials too, in any order, and only one form may have been edited. */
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
    const char *letters = data_cell(&self->file, record, COLUMN_ORDER).start;
    FaceOrder order;
    if (face_order_parse(letters, &order, error) && !same_text(order.letters, set->order.letters)) {
        if (order_is_fixed(self))
            return FAIL(error,
                        "this row gives the order %s, but --faces or the cubes before have %s",
                        order.letters, set->order.letters);
        set->order = order;
    }
    return set_add_text(set, record_field(record, self->cube).text, false, error);
}

static bool add_row(CubeFile *self, const Record *record, Error *error) {
    Span faces[FACES + 1];
    if (self->faces.in_columns) {
        for (size_t i = 0; i < FACES; i++)
            faces[i] = record_field(record, self->faces.column[i]).text;
        const bool from_cube_new = self->file.column[COLUMN_POSITION] != NO_COLUMN;
        if (from_cube_new && !check_agreement(record_field(record, self->cube).text, faces, error))
            return false;
        return add_faces(self->set, faces, error);
    }
    if (self->cube != NO_COLUMN) return add_cell(self, record, error);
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
    return strtol(data_cell(&self->file, record, COLUMN_POSITION).start, NULL, 10);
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
    const bool placed = !self->set->list && position > 0;
    if (placed && row > self->file.first && position == position_of(self, record - 1)) {
        const char *cube = record_text(record, self->cube);
        if (self->cube != NO_COLUMN && same_text(cube, record_text(record - 1, self->cube)))
            return true;
        return FAIL(error, "two cubes have the position %ld; give one set at a time", position);
    }
    const int before = set_count(self->set);
    if (!add_row(self, record, error)) return false;
    return set_count(self->set) > before || FAIL(error, "there is no cube in this row");
}

static void cube_file_close(CubeFile *self) { data_close(&self->file); }

static bool add_file(CubeSet *set, ToolCall *call, const char *path, Error *error) {
    enum { MOST_ROWS = 1000 };
    _Static_assert(MAX_CUBES == 10, "rows_name has this number");
    const FileKind kind = {
        .headings = {[COLUMN_CUBE] = "cube cubes",
                     [COLUMN_LABEL] = "label puzzle",
                     [COLUMN_COLORS] = "colors colours",
                     [COLUMN_POSITION] = "position",
                     [COLUMN_ORDER] = "faces"},
        .judge = judge_row,
        .comments = COMMENTS_ALL,
        .most_rows = set->list ? INT_MAX : MOST_ROWS,
        .rows_name = "rows, for up to 10 cubes",
    };
    AUTO(cube_file_close) CubeFile self = {.set = set, .cube = NO_COLUMN};
    DataFile *file = &self.file;
    if (!reader_open(&file->reader, call->context, path, NULL, call->arguments, error))
        return false;
    if (!data_start(file, &kind, error) || !heading_find(file, error)) return false;
    if (file->header && !obey_header(&self, error))
        return reader_fail_at(&file->reader, file->header->line, error);
    if (!set->list) sort_by_position(&self);
    for (size_t row = file->first; row < file->top.count; row++)
        if (!add_position(&self, row, error))
            return reader_fail_at(&file->reader, file->top.at[row].line, error);
    return true;
}

static bool check_set(const CubeSet *set, Error *error) {
    const int size = set->assembly.size;
    if (size < 2)
        return FAIL(error, "a puzzle has 2 to %d cubes, and this has %d", MAX_CUBES, size);
    if (set->color_count <= size) return true;
    error_set(error, "%d cubes may have at most %d colours, and these have %d", size, size,
              set->color_count);
    for (int color = 0; color < set->color_count; color++) {
        int faces = 0;
        for (int i = 0; i < size * FACES; i++)
            faces += set->assembly.cubes[i / FACES].color[i % FACES] == color;
        error_append(error, "%s %s (%d)", color ? "," : "; their faces:", set->colors[color],
                     faces);
    }
    return false;
}

static void tell_order(const ToolCall *call, const CubeSet *set) {
    AUTO(buffer_free) Buffer names = {0};
    const bool labels = set->forms == 1U << CUBE_LABEL;
    for (int place = 0; place < FACES; place++) {
        buffer_separate(&names, ", ");
        buffer_add_text(&names, face_names[labels ? (Face)place : set->order.at[place]]);
    }
    context_note(call->context, "read the faces as %s (%s)%s",
                 labels ? faces_option.preset : set->order.letters, buffer_text(&names),
                 labels ? ", as labels always are" : "; --faces gives another order");
    if (set->forms >> CUBE_PAIRS & 1)
        context_note(call->context,
                     "pairs filled those faces and their opposites in turn; they cannot tell a "
                     "cube from its mirror image, %s",
                     set->list ? "which may have another label"
                               : "so go by the solved faces rather than the turns, and by "
                                 "pairs_class rather than label");
}

/* "yellow,red,..." is one cube, where "BRRRGY,RGYGBB,..." is six. A puzzle is never one cube. */
static bool is_color_words(const char *text) {
    if (strpbrk(text, "0123456789/[")) return false;
    for (Span rest = span_of(text), piece; span_next(&rest, ", ", &piece);)
        if (piece.length != FACES || piece.start[1] != upper_case(piece.start[1])) return true;
    return false;
}

static bool add_word(ToolCall *call, const char *word, CubeSet *set, Error *error) {
    if (tool_word_is_file(call, word)) return add_file(set, call, word, error);
    const bool alone = call->arguments->word_count == 1 && !(set->list && is_color_words(word));
    if (set_add_text(set, span_of(word), alone, error)) return true;
    Nearest nearest = nearest_to(span_of(word));
    for (const NamedSet *named = named_sets; named->name; named++)
        nearest_offer(&nearest, named->name);
    nearest_suggest(&nearest, "the set ", error);
    return tool_word_failed(call, word, error);
}

/* The set that the words name together, with quotes or without; or NULL. */
static const NamedSet *set_named_by(const ToolCall *call) {
    const Arguments *arguments = call->arguments;
    AUTO(buffer_free) Buffer name = {0};
    for (size_t i = 0; i < arguments->word_count; i++) {
        buffer_separate(&name, " ");
        buffer_add_text(&name, arguments->words[i]);
    }
    return tool_word_is_file(call, buffer_text(&name)) ? NULL : named_set_find(buffer_span(&name));
}

static bool add_words(ToolCall *call, CubeSet *set, Error *error) {
    const Arguments *arguments = call->arguments;
    const NamedSet *named = set_named_by(call);
    const bool own_order = named && !option_given(arguments, &faces_option);
    const char *letters = own_order ? named->faces : option_text(arguments, &faces_option);
    if (!face_order_parse(letters, &set->order, error)) return false;
    if (named) return set_add_text(set, span_of(named->name), true, error);
    for (size_t i = 0; i < arguments->word_count; i++)
        if (!add_word(call, arguments->words[i], set, error)) return false;
    return true;
}

bool set_read(ToolCall *call, CubeSet *set, Error *error) {
    *set = (CubeSet){.tower = option_given(call->arguments, &tower_option)};
    if (!add_words(call, set, error) || !check_set(set, error)) return false;
    tell_order(call, set);
    return true;
}

bool set_read_list(ToolCall *call, CubeSet *set, CubeList *list, Error *error) {
    *set = (CubeSet){.list = list};
    if (!add_words(call, set, error)) return false;
    if (list->count == 0) return FAIL(error, "there is no cube here; give one such as 112301");
    tell_order(call, set);
    return true;
}
