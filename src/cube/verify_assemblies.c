/* The generator counts solutions by the graph formula and finds classes by short cuts. This file
 * tries rotations one by one, and every repainting. */
#include "ludex/cube/verify.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/rows/table.h"

enum { MOST = 6, MOST_PAINTS = 720, AXIS_CHOICES = 729, BATCH = 256 };
enum { MOST_KINDS = 104 }; /* 100, rounded up so that the compiler can add eight at once */
enum { PUZZLE_CUBES = 4, PUZZLE_VIEWS = 256, NO_KIND = -1 };
enum { STRIDE = SIDES + 1 }; /* a cube's digits in a text, and one separator */
enum { COUNTS, SOLVED, CLASSES, CHECKS };

/* The kinds of cube that show all of `size` colours, numbered in order. For `all_puzzles` they are
 * instead those with a lone view: any other could be turned by itself to give a second solution. */
typedef struct {
    const Turner *turner;
    bool all_puzzles;
    int size, kinds, paints;
    int code[MOST_KINDS];
    int kind_of[CODES]; /* NO_KIND for other cubes, and for any code but the least */
    uint8_t mirror[MOST_KINDS], painted[MOST_PAINTS][MOST_KINDS];
    uint32_t shown[MOST_KINDS][TURNS]; /* a byte for each long side, a bit for its colour */
    uint16_t turns_showing[PUZZLE_VIEWS][MOST_KINDS]; /* for four cubes, by view_of */
    Table *rows;                                      /* the assemblies of this size */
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

/* Numbers the ways for four long sides to have one of four colours each. */
static int view_of(uint32_t shown) {
    int view = 0;
    for (int i = 0; i < LONG_SIDES; i++) view = 4 * view + __builtin_ctz(shown >> 8 * i);
    return view;
}

static void list_kinds(Verifier *verifier, int size) {
    const Turner *turner = verifier->turner;
    verifier->size = size;
    verifier->kinds = 0;
    memset(verifier->turns_showing, 0, sizeof verifier->turns_showing);
    for (int code = 0; code < CODES; code++) {
        verifier->kind_of[code] = NO_KIND;
        if (turner->least[code] != code) continue;
        const Sides cube = sides_of(code);
        const unsigned colors = sides_colors(cube), all = (1U << size) - 1;
        if (colors > all) continue;
        if (verifier->all_puzzles ? !has_lone_view(turner, cube) : colors < all) continue;
        for (int turn = 0; turn < TURNS; turn++) {
            const Sides turned = sides_turned(cube, &turner->turns[turn]);
            uint32_t shown = 0;
            for (int i = 0; i < LONG_SIDES; i++) shown |= 1U << (8 * i + turned.side[i]);
            verifier->shown[verifier->kinds][turn] = shown;
            if (size == PUZZLE_CUBES) verifier->turns_showing[view_of(shown)][verifier->kinds]++;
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

/* Turning the whole row keeps a solution, so the first cube needs only one turn of every eight: of
 * those that hide the same two faces, the one that lists the others least. */
static bool is_one_of_eight(const Verifier *verifier, int turn) {
    const int *from = verifier->turner->turns[turn].side;
    return from[0] < from[1] && from[0] < from[2] && from[1] < from[3];
}

/* The solutions with `left` more cubes, after those that have `shown` so much; 0 at the start. */
static int64_t count_turns(const Verifier *verifier, const uint8_t *kinds, int left,
                           uint32_t shown) {
    const uint32_t *ways = verifier->shown[*kinds];
    int64_t count = 0;
    if (left == 1) {
        for (int turn = 0; turn < TURNS; turn++) count += !(ways[turn] & shown);
        return 8 * count;
    }
    for (int turn = 0; turn < TURNS; turn++)
        if (shown ? !(ways[turn] & shown) : is_one_of_eight(verifier, turn))
            count += count_turns(verifier, kinds + 1, left - 1, shown | ways[turn]);
    return count;
}

/* Counts likewise for three cubes with every kind of fourth at once, and in eights. The three leave
 * one colour for each side, which is the view that the fourth must show. */
static void count_endings(const Verifier *verifier, const uint8_t *kinds, int left, uint32_t shown,
                          uint16_t *restrict eights) {
    if (left == 0) {
        const uint16_t *turns = verifier->turns_showing[view_of(~shown)];
        for (int kind = 0; kind < MOST_KINDS; kind++) eights[kind] += turns[kind];
        return;
    }
    const uint32_t *ways = verifier->shown[*kinds];
    for (int turn = 0; turn < TURNS; turn++)
        if (shown ? !(ways[turn] & shown) : is_one_of_eight(verifier, turn))
            count_endings(verifier, kinds + 1, left - 1, shown | ways[turn], eights);
}

/* How many sets of this cube and any three others have one solution. */
static int count_puzzles_with(const Verifier *verifier, uint8_t a) {
    int puzzles = 0;
    for (int b = 0; b < verifier->kinds; b++)
        for (int c = b; c < verifier->kinds; c++) {
            uint16_t eights[MOST_KINDS] = {0};
            count_endings(verifier, (const uint8_t[]){a, (uint8_t)b, (uint8_t)c}, 3, 0, eights);
            for (int d = c; d < verifier->kinds; d++) puzzles += eights[d] == 1;
        }
    return puzzles;
}

/* A cube is in as many sets with one solution as any repainting of it is. Such a set is counted for
 * each of its four cubes, which all differ, since two alike could swap. */
static void check_puzzle_count(const Verifier *verifier, int64_t listed, Check *check) {
    int with[MOST_KINDS] = {0}, sum = 0;
    for (int kind = 0; kind < verifier->kinds; kind++) {
        uint8_t least = (uint8_t)kind;
        for (int paint = 0; paint < verifier->paints; paint++)
            if (verifier->painted[paint][kind] < least) least = verifier->painted[paint][kind];
        with[kind] = least < kind ? with[least] : count_puzzles_with(verifier, least);
        sum += with[kind];
    }
    CHECK(check, listed * PUZZLE_CUBES == sum, "%s sets are listed, of %s",
          with_commas(listed).text, with_commas(sum / PUZZLE_CUBES).text);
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
    return row_integer(row, "solutions") == count_turns(verifier, kinds, verifier->size, 0) &&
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
    if (size > 0 && first > *least >> 8 * (size - 1)) return false;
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
           (verifier->all_puzzles ||
            is_label_of(verifier, row_text(row, "pairs_class"), forms.pairs));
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
    if (verifier->all_puzzles) check_puzzle_count(verifier, listed, check);
    else
        CHECK(check, listed == multisets, "size %d accounts for %s of %s", verifier->size,
              with_commas(listed).text, with_commas(multisets).text);
}

/* Where a right row of cube_puzzle_sets belongs in their order, by its puzzle and cubes; else 0. */
static Key place_of_set(const Verifier *verifier, Row set) {
    uint8_t kinds[MOST] = {0};
    if (!read_label(verifier, row_text(set, "cubes"), kinds)) return 0;
    const Key puzzle = least_forms(verifier, kinds).least;
    if (!is_label_of(verifier, row_text(set, "puzzle"), puzzle)) return 0;
    return count_turns(verifier, kinds, PUZZLE_CUBES, 0) == 8
               ? puzzle << 32 | key_of(kinds, PUZZLE_CUBES)
               : 0;
}

static bool check_puzzle_sets(Audit *audit, const Verifier *verifier, Error *error) {
    Check check = {.name = "each puzzle is listed with all its repaintings, once each"};
    AUTO(cursor_release) Cursor *sets = audit->query(audit, "cube_sets_as_labels", error);
    Key last = 0;
    for (Row set; cursor_row(sets, &set);) {
        const Key place = place_of_set(verifier, set);
        CHECK(&check, place > last, "%s is not", row_text(set, "puzzle"));
        last = place;
    }
    check_puzzle_count(verifier, check.items, &check);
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
           row_integer(row, "solutions") == count_turns(verifier, kinds, verifier->size, 0);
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
    return job_run(audit->context, &job, error);
}

/* Its rows get the checks of any assembly, but are counted in another way. */
static bool check_all_puzzles(Audit *audit, Verifier *verifier, Error *error) {
    static const char cubes[] = "cube_all_puzzles has the cubes and colours of each label";
    Check total = {.name = "cube_all_puzzles accounts for every four cubes with one solution"};
    AUTO(table_free) Table puzzles = table_new();
    if (!cursor_pour(audit->query(audit, "cube_puzzles_as_assemblies", error), &puzzles.sink,
                     error))
        return false;
    verifier->rows = &puzzles;
    verifier->all_puzzles = true;
    return check_size(audit, verifier, PUZZLE_CUBES, &total, error) &&
           audit_report(audit, &total, error) &&
           audit_by_sql(audit, cubes, "cube_all_puzzles", error);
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
        if (size == PUZZLE_CUBES && !check_puzzle_sets(audit, verifier, error)) return false;
    }
    if (row.cells) check_fail(&totals, "%s is out of place", row_text(row, "label"));
    if (!cursor_check(rows, error) || !audit_report(audit, &totals, error)) return false;
    if (!check_named_sets(audit, verifier, error)) return false;
    const bool has_all_puzzles = audit->version >= 3 && sizes >> PUZZLE_CUBES & 1;
    if (has_all_puzzles && !check_all_puzzles(audit, verifier, error)) return false;
    for (int i = 0; i < CHECKS; i++)
        if (!audit_report(audit, &verifier->checks[i], error)) return false;
    return true;
}
