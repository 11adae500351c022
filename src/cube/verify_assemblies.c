/* The generator counts solutions by the graph formula and finds classes by short cuts. This file
 * tries rotations one by one, and every repainting. */
#include "ludex/cube/verify.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/rows/table.h"

enum { MOST = 6, MOST_KINDS = 75, MOST_PAINTS = 720, AXIS_CHOICES = 729, BATCH = 256 };
enum { PUZZLE_CUBES = 4, NO_KIND = -1 };
enum { STRIDE = SIDES + 1 }; /* a cube's digits in a text, and one separator */
enum { COUNTS, SOLVED, CLASSES, CHECKS };

/* The kinds of cube that show all of `size` colours, numbered in order. */
typedef struct {
    const Turner *turner;
    int size, kinds, paints;
    int code[MOST_KINDS];
    int kind_of[CODES]; /* NO_KIND for other cubes, and for any code but the least */
    uint8_t mirror[MOST_KINDS], painted[MOST_PAINTS][MOST_KINDS];
    uint32_t shown[MOST_KINDS][TURNS]; /* a byte for each long side, a bit for its colour */
    Table *rows;                       /* the assemblies of this size */
    Check checks[CHECKS], parts[JOB_WINDOW][CHECKS];
} Verifier;

/* A row of cubes as a number whose bytes are the kinds in rising order, the least leading. */
typedef uint64_t Key;

static Key key_of(const uint8_t *kinds, int size) {
    Key key = 0;
    for (int i = 0; i < size; i++) {
        int larger = 0;
        for (int j = 0; j < size; j++)
            larger += kinds[j] > kinds[i] || (kinds[j] == kinds[i] && j > i);
        key |= (Key)kinds[i] << 8 * larger;
    }
    return key;
}

static void list_repaintings(Verifier *verifier) {
    int choices = 1;
    for (int i = 0; i < verifier->size; i++) choices *= SIDES;
    verifier->paints = 0;
    for (int choice = 0; choice < choices; choice++) {
        const Sides digits = sides_of(choice);
        const int *paint = digits.side + SIDES - verifier->size;
        unsigned used = 0;
        for (int i = 0; i < verifier->size; i++) used |= 1U << paint[i];
        if (used != (1U << verifier->size) - 1) continue;
        for (int kind = 0; kind < verifier->kinds; kind++) {
            Sides cube = sides_of(verifier->code[kind]);
            for (int i = 0; i < SIDES; i++) cube.side[i] = paint[cube.side[i]];
            verifier->painted[verifier->paints][kind] =
                (uint8_t)verifier->kind_of[verifier->turner->least[code_of(cube)]];
        }
        verifier->paints++;
    }
}

static void list_kinds(Verifier *verifier, int size) {
    const Turner *turner = verifier->turner;
    verifier->size = size;
    verifier->kinds = 0;
    for (int code = 0; code < CODES; code++) {
        verifier->kind_of[code] = NO_KIND;
        if (turner->least[code] != code) continue;
        const Sides cube = sides_of(code);
        if (sides_colors(cube) != (1U << size) - 1) continue;
        for (int turn = 0; turn < TURNS; turn++) {
            const Sides turned = sides_turned(cube, &turner->turns[turn]);
            verifier->shown[verifier->kinds][turn] = 0;
            for (int i = 0; i < LONG_SIDES; i++)
                verifier->shown[verifier->kinds][turn] |= 1U << (8 * i + turned.side[i]);
        }
        verifier->kind_of[code] = verifier->kinds;
        verifier->code[verifier->kinds++] = code;
    }
    for (int kind = 0; kind < verifier->kinds; kind++)
        verifier->mirror[kind] =
            (uint8_t)verifier->kind_of[mirror_code(turner, verifier->code[kind])];
    list_repaintings(verifier);
}

/* False unless the code is that of a kind. */
static bool find_kind(const Verifier *verifier, int code, uint8_t *kind) {
    if (code == NO_CODE || verifier->kind_of[code] == NO_KIND) return false;
    *kind = (uint8_t)verifier->kind_of[code];
    return true;
}

static bool read_label(const Verifier *verifier, const char *label, uint8_t kinds[MOST]) {
    if (!starts_with(label, "asm")) return false;
    const char *cube = label + strlen("asm");
    for (int i = 0; i < verifier->size; i++, cube += STRIDE) {
        if (*cube != '_') return false;
        if (!find_kind(verifier, code_parse(cube + 1, verifier->size), &kinds[i])) return false;
        if (i > 0 && kinds[i] < kinds[i - 1]) return false;
    }
    return *cube == '\0';
}

static bool is_label_of(const Verifier *verifier, const char *label, Key key) {
    uint8_t kinds[MOST];
    return read_label(verifier, label, kinds) && key_of(kinds, verifier->size) == key;
}

static int64_t count_turns(const Verifier *verifier, const uint8_t *kinds, int left,
                           uint32_t shown) {
    const uint32_t *ways = verifier->shown[*kinds];
    int64_t count = 0;
    if (left == 1) {
        for (int turn = 0; turn < TURNS; turn++) count += !(ways[turn] & shown);
        return count;
    }
    for (int turn = 0; turn < TURNS; turn++)
        if (!(ways[turn] & shown))
            count += count_turns(verifier, kinds + 1, left - 1, shown | ways[turn]);
    return count;
}

/* Turning the whole row keeps a solution, so the first cube needs only one turn of every eight. */
static int64_t count_solutions(const Verifier *verifier, const uint8_t *kinds) {
    int64_t count = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        const int *from = verifier->turner->turns[turn].side;
        /* Of the eight that hide the same two faces, the one that lists the others least. */
        const bool one_of_eight = from[0] < from[1] && from[0] < from[2] && from[1] < from[3];
        if (one_of_eight)
            count += 8 * count_turns(verifier, kinds + 1, verifier->size - 1,
                                     verifier->shown[*kinds][turn]);
    }
    return count;
}

typedef struct {
    Sides cubes[MOST];
    int size, count;
    bool listed[AXIS_CHOICES];
    unsigned axes[AXIS_CHOICES];
} Fronts;

/* A subgraph is a choice of axes with which the front and the back can each show every colour. */
static void find_fronts(Fronts *fronts, int cube, unsigned shown, int choice, unsigned axes) {
    static const int opposite[] = {2, 3, 0, 1, 5, 4}, axis[] = {0, 1, 0, 1, 2, 2};
    if (cube == fronts->size) {
        if (!fronts->listed[choice]) fronts->axes[fronts->count++] = axes;
        fronts->listed[choice] = true;
        return;
    }
    const int *color = fronts->cubes[cube].side;
    for (int side = 0; side < SIDES; side++) {
        /* A byte for the front's colours, and a byte for the back's. */
        const unsigned more = 1U << color[side] | 1U << (8 + color[opposite[side]]);
        if (!(more & shown) && (cube > 0 || side < opposite[side]))
            find_fronts(fronts, cube + 1, shown | more, 3 * choice + axis[side],
                        axes << 3 | 1U << axis[side]);
    }
}

static bool has_right_counts(const Verifier *verifier, const uint8_t *kinds, Row row) {
    Fronts fronts = {.size = verifier->size};
    for (int i = 0; i < verifier->size; i++) fronts.cubes[i] = sides_of(verifier->code[kinds[i]]);
    find_fronts(&fronts, 0, 0, 0, 0);
    int pairs = 0;
    for (int a = 0; a < fronts.count; a++)
        for (int b = 0; b < a; b++) pairs += !(fronts.axes[a] & fronts.axes[b]);
    return row_integer(row, "solutions") == count_solutions(verifier, kinds) &&
           row_integer(row, "subgraphs") == fronts.count &&
           row_integer(row, "graph_solutions") == pairs;
}

static bool is_solved(const Verifier *verifier, const uint8_t *kinds, Row row) {
    if (row_integer(row, "solutions") == 0) return row_cell(row, "solution").type == CELL_NULL;
    const char *text = row_text(row, "solution");
    if (strlen(text) + 1 != STRIDE * (size_t)verifier->size) return false;
    for (int i = 0; i < verifier->size; i++) {
        const int code = code_parse(text + STRIDE * i, verifier->size);
        if (code == NO_CODE || verifier->turner->least[code] != verifier->code[kinds[i]])
            return false;
        for (int earlier = 0; earlier < i; earlier++)
            for (int side = 0; side < LONG_SIDES; side++)
                if (text[STRIDE * i + side] == text[STRIDE * earlier + side]) return false;
    }
    return true;
}

/* Lowers `least` to the key of these kinds, and says whether that key is no greater. */
static bool lower_to(Key *least, const uint8_t *kinds, int size) {
    uint8_t first = UINT8_MAX;
    for (int i = 0; i < size; i++) first = kinds[i] < first ? kinds[i] : first;
    if (first > *least >> 8 * (size - 1)) return false;
    const Key key = key_of(kinds, size);
    if (key > *least) return false;
    *least = key;
    return true;
}

typedef struct {
    Key least, mirror, pairs;
    int keeping; /* for kinds that are least already, how many repaintings keep them */
} Forms;

static Forms least_forms(const Verifier *verifier, const uint8_t *kinds) {
    const int size = verifier->size;
    Forms forms = {key_of(kinds, size), UINT64_MAX, UINT64_MAX, 0};
    for (int paint = 0; paint < verifier->paints; paint++) {
        uint8_t painted[MOST], images[MOST], lesser[MOST];
        for (int i = 0; i < size; i++) {
            painted[i] = verifier->painted[paint][kinds[i]];
            images[i] = verifier->mirror[painted[i]];
            lesser[i] = images[i] < painted[i] ? images[i] : painted[i];
        }
        forms.keeping += lower_to(&forms.least, painted, size);
        lower_to(&forms.mirror, images, size);
        lower_to(&forms.pairs, lesser, size);
    }
    return forms;
}

static bool is_right_class(const Verifier *verifier, const uint8_t *kinds, Row row) {
    const Forms forms = least_forms(verifier, kinds);
    int distinct = 1;
    for (int i = 1; i < verifier->size; i++) distinct += kinds[i] != kinds[i - 1];
    return forms.least == key_of(kinds, verifier->size) && forms.keeping > 0 &&
           row_integer(row, "orbit_size") == verifier->paints / forms.keeping &&
           row_integer(row, "distinct_cubes") == distinct &&
           is_label_of(verifier, row_text(row, "mirror"), forms.mirror) &&
           is_label_of(verifier, row_text(row, "pairs_class"), forms.pairs);
}

static bool check_batch(void *state, size_t task, Error *error) {
    (void)error;
    Verifier *verifier = state;
    Check *checks = memset(verifier->parts[task % JOB_WINDOW], 0, sizeof verifier->checks);
    for (size_t i = task * BATCH; i < (task + 1) * BATCH && i < verifier->rows->height; i++) {
        const Row row = table_named_row(verifier->rows, i);
        const char *label = row_text(row, "label");
        uint8_t kinds[MOST] = {0};
        const bool readable = read_label(verifier, label, kinds);
        CHECK(&checks[COUNTS], readable && has_right_counts(verifier, kinds, row), "%s is wrong",
              label);
        CHECK(&checks[SOLVED], readable && is_solved(verifier, kinds, row), "%s is not", label);
        const char *last = i > 0 ? as_text(table_cell(verifier->rows, i - 1, "label")) : "";
        CHECK(&checks[CLASSES],
              readable && is_right_class(verifier, kinds, row) && strcmp(last, label) < 0,
              "%s is wrong or repeated", label);
    }
    return true;
}

static bool merge_batch(void *state, size_t task, Error *error) {
    (void)error;
    Verifier *verifier = state;
    for (int i = 0; i < CHECKS; i++)
        check_merge(&verifier->checks[i], &verifier->parts[task % JOB_WINDOW][i]);
    return true;
}

static void check_total(const Verifier *verifier, Check *check) {
    int64_t multisets = 1, listed = 0;
    for (int i = 1; i <= verifier->size; i++) multisets = multisets * (verifier->kinds + i - 1) / i;
    for (size_t i = 0; i < verifier->rows->height; i++) {
        const int64_t orbit = as_integer(table_cell(verifier->rows, i, "orbit_size"));
        listed += orbit > 0 && orbit <= MOST_PAINTS ? orbit : 0;
    }
    CHECK(check, listed == multisets, "size %d accounts for %s of %s", verifier->size,
          with_commas(listed).text, with_commas(multisets).text);
}

/* One more than the key of a row of cube_puzzle_sets that repaints these kinds; else 0. */
static Key repainting_key(const Verifier *verifier, const uint8_t *kinds, Row set) {
    static const char *const columns[PUZZLE_CUBES] = {"cube_1", "cube_2", "cube_3", "cube_4"};
    uint8_t members[MOST] = {0}, painted[MOST] = {0};
    for (int i = 0; i < PUZZLE_CUBES; i++) {
        const int code = cube_label_parse(row_text(set, columns[i]), PUZZLE_CUBES);
        if (!find_kind(verifier, code, &members[i])) return 0;
    }
    const Key key = key_of(members, PUZZLE_CUBES);
    for (int paint = 0; paint < verifier->paints; paint++) {
        for (int i = 0; i < PUZZLE_CUBES; i++) painted[i] = verifier->painted[paint][kinds[i]];
        if (key_of(painted, PUZZLE_CUBES) == key) return key + 1;
    }
    return 0;
}

static bool check_puzzle_sets(Audit *audit, const Verifier *verifier, Error *error) {
    Check check = {.name = "each puzzle is listed with all its repaintings, once each"};
    AUTO(cursor_release) Cursor *sets = audit->rows(audit, "cube_puzzle_sets", error);
    Row set;
    cursor_row(sets, &set);
    for (size_t i = 0; i < verifier->rows->height; i++) {
        const Row row = table_named_row(verifier->rows, i);
        const char *label = row_text(row, "label");
        uint8_t kinds[MOST] = {0};
        if (row_integer(row, "solutions") != 8 || !read_label(verifier, label, kinds)) continue;
        int64_t right = 0, listed = 0;
        for (Key last = 0; same_text(row_text(set, "puzzle"), label); cursor_row(sets, &set)) {
            const Key key = repainting_key(verifier, kinds, set);
            listed++;
            right += key > last;
            last = key;
        }
        CHECK(&check, right == listed && listed == row_integer(row, "orbit_size"), "%s is not",
              label);
    }
    if (set.cells) check_fail(&check, "%s is no puzzle", row_text(set, "puzzle"));
    return cursor_check(sets, error) && audit_report(audit, &check, error);
}

static bool is_right_named_set(Verifier *verifier, Row row) {
    const char *cubes = row_text(row, "cubes"), *faces = row_text(row, "faces");
    const int64_t size = row_integer(row, "size");
    if (size < 3 || size > MOST || strlen(cubes) + 1 != STRIDE * (size_t)size ||
        strlen(faces) != SIDES)
        return false;
    list_kinds(verifier, (int)size);
    char colors[MOST * SIDES + 1] = "";
    uint8_t kinds[MOST] = {0};
    for (int i = 0; i < size; i++) {
        char digits[SIDES];
        for (int side = 0; side < SIDES; side++) {
            const char *place = strchr(faces, "DFUBLR"[side]);
            if (!place) return false;
            const char letter[] = {cubes[STRIDE * i + (place - faces)], '\0'};
            const size_t color = strcspn(colors, letter);
            colors[color] = letter[0];
            digits[side] = (char)('0' + color);
        }
        const int code = code_parse(digits, (int)size);
        if (code == NO_CODE || !find_kind(verifier, verifier->turner->least[code], &kinds[i]))
            return false;
    }
    const Forms forms = least_forms(verifier, kinds);
    return is_label_of(verifier, row_text(row, "label"), forms.least) &&
           is_label_of(verifier, row_text(row, "pairs_class"), forms.pairs) &&
           row_integer(row, "solutions") == count_solutions(verifier, kinds);
}

static bool check_named_sets(Audit *audit, Verifier *verifier, Error *error) {
    Check check = {.name = "each named set has its class and its solutions"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "cube_named_sets", error);
    for (Row row; cursor_row(rows, &row);)
        CHECK(&check, is_right_named_set(verifier, row), "%s is wrong", row_text(row, "cubes"));
    return cursor_check(rows, error) && audit_report(audit, &check, error);
}

/* Checks the assemblies that are in `verifier->rows`. */
static bool check_size(Audit *audit, Verifier *verifier, int size, Check *totals, Error *error) {
    list_kinds(verifier, size);
    check_total(verifier, totals);
    const Job job = {.name = "counting solutions",
                     .tasks = (verifier->rows->height + BATCH - 1) / BATCH,
                     .state = verifier,
                     .work = check_batch,
                     .collect = merge_batch};
    if (!job_run(audit->context, &job, error)) return false;
    return size != PUZZLE_CUBES || check_puzzle_sets(audit, verifier, error);
}

bool verify_assemblies(Audit *audit, const Turner *turner, uint64_t sizes, Error *error) {
    AUTO(free_pointer) Verifier *verifier = allocate(1, sizeof(Verifier), error);
    if (!verifier) return false;
    AUTO(table_free) Table of_size = table_new();
    verifier->turner = turner;
    verifier->rows = &of_size;
    verifier->checks[COUNTS].name = "the graph formula agrees with the rotations counted";
    verifier->checks[SOLVED].name = "each stored solution is the same cubes, solved";
    verifier->checks[CLASSES].name = "each class has its label, orbit, mirror and pairs class";
    Check totals = {.name = "the classes account for every multiset of cubes"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "cube_assemblies", error);
    if (!rows || !sink_begin(&of_size.sink, rows->columns, rows->width, error)) return false;
    Row row;
    cursor_row(rows, &row);
    for (int size = 1; size <= MOST; size++) {
        if (!(sizes >> size & 1)) continue;
        table_clear(&of_size);
        for (; row_integer(row, "size") == size; cursor_row(rows, &row))
            if (!sink_row(&of_size.sink, row.cells, row.width, error)) return false;
        if (!check_size(audit, verifier, size, &totals, error)) return false;
    }
    if (row.cells) check_fail(&totals, "%s is out of place", row_text(row, "label"));
    if (!cursor_check(rows, error) || !audit_report(audit, &totals, error)) return false;
    for (int i = 0; i < CHECKS; i++)
        if (!audit_report(audit, &verifier->checks[i], error)) return false;
    return check_named_sets(audit, verifier, error);
}
