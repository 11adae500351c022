/* A class is named by the least list of marks among its rotations. The search marks one face after
 * another, and turns back as soon as some rotation is sure to give a lesser list, so it meets each
 * class once, in order, and remembers none. */
#include "ludex/dice/classes.h"

bool line_is_parallel(Die die, const Marking *marking, int face) {
    const Solid *solid = die.solid;
    const int other = solid->opposite[face];
    const int aim = solid->neighbour[face][marking->marks[face]],
              other_aim = solid->neighbour[other][marking->marks[other]];
    return aim == other_aim || aim == solid->opposite[other_aim];
}

static int count_parallel_pairs(Die die, const Marking *marking) {
    int faces = 0;
    for (int face = 0; face < die.solid->faces; face++)
        faces += line_is_parallel(die, marking, face);
    return faces / 2;
}

static bool has_opposite_sum(Die die, const Marking *marking) {
    for (int face = 0; face < die.solid->faces; face++) {
        const int other = die.solid->opposite[face];
        if (other == NO_FACE ||
            mark_number(die, marking->marks[face]) + mark_number(die, marking->marks[other]) !=
                die.solid->faces + 1)
            return false;
    }
    return true;
}

/* The length of the sum of the faces' normals, each times its number. Its square is a sum over
 * pairs of faces. Fifteen times the cosine between any two is a whole number or a whole multiple of
 * sqrt 5, so the sum is kept exactly, and dice that are equally balanced get equal values and share
 * a rank. */
double imbalance_of(Die die, const Marking *marking) {
    const Solid *solid = die.solid;
    const double root = sqrt(5);
    int64_t whole = 0, roots = 0;
    int excess[MAX_FACES] = {0}; /* twice the number's distance from the mean */
    for (int face = 0; face < solid->faces; face++)
        excess[face] = 2 * mark_number(die, marking->marks[face]) - solid->faces - 1;
    for (int a = 0; a < solid->faces; a++)
        for (int b = 0; b <= a; b++) {
            const double cosine = 15 * vector_dot(solid->normal[a], solid->normal[b]);
            const int64_t weight = (int64_t)excess[a] * excess[b] * (a == b ? 1 : 2);
            if (fabs(cosine - rint(cosine)) < 1e-6) whole += weight * lrint(cosine);
            else roots += weight * lrint(cosine / root);
        }
    return sqrt(((double)whole + (double)roots * root) / (15 * 2 * 2));
}

/* The greatest sum of the faces at a corner less the least. A d10 has corners of two kinds. */
static Cell corner_spread_of(Die die, const Marking *marking) {
    if (!die_is_numbered(die) || !die.solid->regular) return cell_null();
    int least = INT32_MAX, greatest = 0;
    for (int corner = 0; corner < die.solid->corner_count; corner++) {
        int sum = 0;
        for (uint32_t faces = die.solid->corners[corner]; faces; faces &= faces - 1)
            sum += mark_number(die, marking->marks[__builtin_ctz(faces)]);
        if (sum < least) least = sum;
        if (sum > greatest) greatest = sum;
    }
    return cell_integer(greatest - least);
}

static int count_symmetries(Die die, const Marking *marking) {
    int symmetries = 1; /* the identity */
    for (int i = 1; i < die.solid->order; i++)
        symmetries += marking_compare_moved(die, &die.solid->rotations[i], marking, marking) == 0;
    return symmetries;
}

static const char *handedness_of(Die die, const Marking *marking) {
    if (!die_is_numbered(die) || die.solid->faces != 6) return NULL;
    Vector towards[7] = {{0}};
    for (int face = 0; face < 6; face++)
        towards[mark_number(die, marking->marks[face])] = die.solid->normal[face];
    const double turn = vector_dot(vector_cross(towards[1], towards[2]), towards[3]);
    if (fabs(turn) < 0.5) return NULL; /* two of them are opposite, so they meet nowhere */
    return turn > 0 ? "right" : "left";
}

static bool class_row(Die die, const Marking *canonical, Sink *sink, Error *error) {
    const Marking image = marking_moved(die, &die.solid->reflections[0], canonical);
    const Marking mirror = marking_canonical(die, &image);
    const int symmetries = count_symmetries(die, canonical);
    const bool numbered = die_is_numbered(die);
    AUTO(buffer_free) Buffer label = {0}, marks = {0}, mirror_label = {0};
    marking_label(die, canonical, &label);
    marking_format(die, canonical, &marks);
    marking_label(die, &mirror, &mirror_label);
    if (!buffer_check(&label, error) || !buffer_check(&marks, error)) return false;
    if (!buffer_check(&mirror_label, error)) return false;
    return SINK_ROW(
        sink, error, cell_buffer(&label), cell_text(die.solid->name),
        cell_text(style_name(die.style)), cell_buffer(&marks),
        cell_integer(die.solid->order / symmetries), cell_integer(symmetries),
        cell_integer(memcmp(&mirror, canonical, sizeof mirror) != 0), cell_buffer(&mirror_label),
        die.style == STYLE_LINE ? cell_integer(count_parallel_pairs(die, canonical)) : cell_null(),
        numbered ? cell_integer(has_opposite_sum(die, canonical)) : cell_null(),
        numbered ? cell_real(imbalance_of(die, canonical)) : cell_null(),
        cell_text(handedness_of(die, canonical)), corner_spread_of(die, canonical));
}

bool marking_row(Die die, const Marking *marking, Sink *sink, Error *error) {
    const Marking canonical = marking_canonical(die, marking);
    return class_row(die, &canonical, sink, error);
}

/* Faces are marked in order. A rotation is a rival for as long as the faces marked so far cannot
 * tell it from the identity; once one gives a lesser list, nothing below is canonical. */
typedef struct {
    int count;
    struct {
        uint8_t rotation, agreed; /* the first `agreed` faces are the same when turned */
    } rivals[MAX_ROTATIONS];
} Rivals;

typedef struct {
    Context *context;
    Die die;
    uint8_t marks[MAX_FACES];
    int mark_count;
    Marking marking;
    int64_t found, expected; /* for the progress line alone */
    Sink *sink;
} Search;

static bool still_least(const Search *search, int marked, const Rivals *before, Rivals *after) {
    const uint8_t *marks = search->marking.marks;
    after->count = 0;
    for (int i = 0; i < before->count; i++) {
        const Symmetry *rotation = &search->die.solid->rotations[before->rivals[i].rotation];
        int face = before->rivals[i].agreed, order = 0;
        for (; order == 0 && face < marked && rotation->from[face] < marked; face++)
            order =
                mark_moved(search->die, rotation, face, marks[rotation->from[face]]) - marks[face];
        if (order < 0) return false;
        if (order > 0) continue;
        after->rivals[after->count] = before->rivals[i];
        after->rivals[after->count++].agreed = (uint8_t)face;
    }
    return true;
}

static bool number_fits(const Search *search, int face, int number) {
    const Die die = search->die;
    /* Any face can be turned to be face 0, so the least list has the 1 there. */
    if (face == 0) return number == 1;
    for (int earlier = 0; earlier < face; earlier++) {
        const int there = mark_number(die, search->marking.marks[earlier]);
        const bool partners = there + number == die.solid->faces + 1;
        const bool opposite = die.solid->opposite[face] == earlier;
        if (there == number) return false;
        if (die_rule(die)->opposites_sum && partners != opposite) return false;
    }
    return true;
}

static bool add_class(Search *search, Error *error) {
    enum { CLASSES_PER_REPORT = 4096 };
    if (!class_row(search->die, &search->marking, search->sink, error)) return false;
    if (++search->found % CLASSES_PER_REPORT != 0) return true;
    return context_progress(search->context, "listing dice",
                            (double)search->found / (double)search->expected, error);
}

static bool mark_from(Search *search, int face, const Rivals *rivals, Error *error) {
    const Die die = search->die;
    if (face == die.solid->faces) return add_class(search, error);
    for (int i = 0; i < search->mark_count; i++) {
        if (die_is_numbered(die) && !number_fits(search, face, mark_number(die, search->marks[i])))
            continue;
        search->marking.marks[face] = search->marks[i];
        Rivals left;
        if (still_least(search, face + 1, rivals, &left) &&
            !mark_from(search, face + 1, &left, error))
            return false;
    }
    return true;
}

bool die_enumerate(Context *context, Die die, Sink *sink, Error *error) {
    Search search = {.context = context, .die = die, .expected = die_classes(die), .sink = sink};
    search.mark_count = die_marks(die, search.marks);
    Rivals all = {0};
    for (int i = 1; i < die.solid->order; i++) all.rivals[all.count++].rotation = (uint8_t)i;
    return mark_from(&search, 0, &all, error);
}

static bool is_least_coloring(Painting painting, const uint8_t *colors) {
    const Solid *solid = painting.die.solid;
    for (int color = 1; painting.exactly && color <= painting.colors; color++)
        if (!memchr(colors, color, (size_t)solid->faces)) return false;
    for (int i = 0; i < solid->order; i++) {
        int order = 0;
        for (int face = 0; order == 0 && face < solid->faces; face++)
            order = colors[solid->rotations[i].from[face]] - colors[face];
        if (order < 0) return false;
    }
    return true;
}

bool coloring_next(Painting painting, Marking *coloring) {
    const int faces = painting.die.solid->faces;
    uint8_t *colors = coloring->marks;
    do {
        int face = colors[0] == 0 ? 0 : faces - 1;
        while (face >= 0 && colors[face] == painting.colors) face--;
        if (face < 0) return false;
        colors[face]++;
        /* In a least colouring no face has a lower colour than the first. */
        memset(colors + face + 1, colors[0], (size_t)(faces - face - 1));
    } while (!is_least_coloring(painting, colors));
    return true;
}
