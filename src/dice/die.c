#include "ludex/dice/die.h"

#include "ludex/base/number.h"
#include "ludex/base/text.h"

#include <stdio.h>

static const Aim pip_aims[] = {[2] = AIM_CORNER, [3] = AIM_CORNER, [6] = AIM_EDGE};

const StyleRule style_rules[STYLE_COUNT] = {
    [STYLE_LINE] = {.name = "line",
                    .mark = "a stroke, parallel to two of its edges",
                    .aim = AIM_EDGE,
                    .two_ended = true},
    [STYLE_DIAGONAL] = {.name = "diagonal",
                        .mark = "a stroke between two opposite corners",
                        .aim = AIM_CORNER,
                        .two_ended = true},
    [STYLE_ARROW] = {.name = "arrow",
                     .mark = "an arrow that points at one of its edges",
                     .aim = AIM_EDGE},
    [STYLE_CORNER] = {.name = "corner", .mark = "a dot in one of its corners", .aim = AIM_CORNER},
    [STYLE_PIPS] = {.name = "pips",
                    .mark = "1 to 6 pips, no two alike, where 2, 3 and 6 can each lie in two ways",
                    .two_ended = true,
                    .number_scale = 10,
                    .aims = pip_aims},
    [STYLE_NUMBERS] = {.name = "numbers",
                       .mark = "a different number, from 1 up",
                       .number_scale = 1},
    [STYLE_STANDARD] =
        {.name = "standard",
         .mark = "a different number, from 1 up, so that opposite faces all have the same sum",
         .number_scale = 1,
         .opposites_sum = true},
};

const char *style_name(MarkStyle style) { return style_rules[style].name; }

bool die_init(Die *die, SolidName solid, MarkStyle style, Error *error) {
    *die = (Die){solid_get(solid), style};
    const StyleRule *rule = die_rule(*die);
    const char *name = die->solid->name;
    if (rule->two_ended && (die->solid->sides != 4 || !die->solid->regular))
        return FAIL(error, "the style %s needs square faces, so it is for a d6, not a %s",
                    rule->name, name);
    if (rule->aim != AIM_NOTHING && !die->solid->regular)
        return FAIL(error, "a %s has no style %s; it takes numbers, standard or colours", name,
                    rule->name);
    if (rule->opposites_sum && die->solid->opposite[0] == NO_FACE)
        return FAIL(error, "a %s has no opposite faces, so no standard numbering; try numbers",
                    name);
    return true;
}

bool die_parse(Die *die, const char *text, Error *error) {
    const char *colon = strchr(text, ':');
    for (SolidName solid = 0; colon && solid < SOLID_COUNT; solid++)
        for (MarkStyle style = 0; style < STYLE_COUNT; style++)
            if (span_is((Span){text, (size_t)(colon - text)}, solid_get(solid)->name) &&
                same_name(colon + 1, style_name(style)))
                return die_init(die, solid, style, error);
    return FAIL(error,
                "'%.80s' is not a solid and a style, as in d12:arrow; solids are %s, styles %s",
                text, SOLID_NAMES, MARK_STYLE_NAMES);
}

static Aim aim_of(Die die, int mark) {
    const StyleRule *rule = die_rule(die);
    return rule->aims ? rule->aims[mark_number(die, mark)] : rule->aim;
}

static int ways_to_lie(Die die, int mark) {
    if (aim_of(die, mark) == AIM_NOTHING) return 1;
    return die_rule(die)->two_ended ? 2 : die.solid->sides;
}

int die_marks(Die die, uint8_t marks[MAX_FACES]) {
    const int numbers = die_is_numbered(die) ? die.solid->faces : 1;
    int count = 0;
    for (int number = 1; number <= numbers; number++) {
        const int first = number * die_rule(die)->number_scale;
        for (int lie = 0; lie < ways_to_lie(die, first); lie++)
            marks[count++] = (uint8_t)(first + lie);
    }
    return count;
}

uint8_t mark_moved(Die die, const Symmetry *symmetry, int face, int mark) {
    const Aim aim = aim_of(die, mark);
    if (aim == AIM_NOTHING) return (uint8_t)mark;
    const int lie = mark % 10;
    const int turned =
        (aim == AIM_EDGE ? symmetry_edge : symmetry_corner)(die.solid, symmetry, face, lie);
    return (uint8_t)(mark - lie + (die_rule(die)->two_ended ? turned % 2 : turned));
}

Marking marking_moved(Die die, const Symmetry *symmetry, const Marking *marking) {
    Marking moved = {{0}};
    for (int face = 0; face < die.solid->faces; face++)
        moved.marks[face] = mark_moved(die, symmetry, face, marking->marks[symmetry->from[face]]);
    return moved;
}

int marking_compare_moved(Die die, const Symmetry *symmetry, const Marking *marking,
                          const Marking *other) {
    int order = 0;
    for (int face = 0; order == 0 && face < die.solid->faces; face++)
        order = mark_moved(die, symmetry, face, marking->marks[symmetry->from[face]]) -
                other->marks[face];
    return order;
}

Marking marking_canonical(Die die, const Marking *marking) {
    Marking least = *marking;
    for (int i = 1; i < die.solid->order; i++)
        if (marking_compare_moved(die, &die.solid->rotations[i], marking, &least) < 0)
            least = marking_moved(die, &die.solid->rotations[i], marking);
    return least;
}

void marking_label(Die die, const Marking *marking, Buffer *out) {
    const bool wide = die_rule(die)->number_scale * die.solid->faces > 9;
    const char *const parts[] = {"die_", die.solid->name, "_", style_name(die.style), "_"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) buffer_add_text(out, parts[i]);
    faces_format(marking->marks, die.solid->faces, wide, out);
}

void marking_format(Die die, const Marking *marking, Buffer *out) {
    int marks[MAX_FACES];
    for (int face = 0; face < MAX_FACES; face++) marks[face] = marking->marks[face];
    buffer_add_list(out, marks, die.solid->faces);
}

static bool take_mark(Die die, int face, Span text, Marking *marking, Error *error) {
    uint8_t marks[MAX_FACES];
    const int count = die_marks(die, marks);
    int64_t mark = -1;
    whole_parse(text.start, text.length, &mark);
    const StyleRule *rule = die_rule(die);
    const bool lies_one_way =
        rule->aims && mark >= 1 && mark <= die.solid->faces && rule->aims[mark] == AIM_NOTHING;
    if (lies_one_way) mark *= rule->number_scale; /* so its number alone will do */
    if (mark >= 0 && mark < MARK_LIMIT && memchr(marks, (int)mark, (size_t)count)) {
        marking->marks[face] = (uint8_t)mark;
        return true;
    }
    error_set(error, "face %d has '%.*s', and the marks of the style %s are", face,
              SPAN_SHOWN(text), style_name(die.style));
    for (int i = 0; i < count; i++) error_append(error, " %d", marks[i]);
    if (mark == 0 && die_is_numbered(die))
        return FAIL_ALSO(error, "; if your die starts at 0, add 1 to each number");
    return FAIL_ALSO(error, "; 'ludex dice identify --help' explains them");
}

static bool check_numbers(Die die, const Marking *marking, Error *error) {
    for (int face = 0; face < die.solid->faces; face++)
        for (int other = 0; other < face; other++) {
            const int a = mark_number(die, marking->marks[other]),
                      b = mark_number(die, marking->marks[face]);
            if (a == b)
                return FAIL(error, "faces %d and %d both have the number %d", other, face, a);
            if (die_rule(die)->opposites_sum && die.solid->opposite[face] == other &&
                a + b != die.solid->faces + 1)
                return FAIL(error,
                            "faces %d and %d are opposite, and %d + %d is not %d; check the order "
                            "of the faces, or use --style numbers",
                            other, face, a, b, die.solid->faces + 1);
        }
    return true;
}

bool marking_parse(Die die, const char *text, Marking *marking, Error *error) {
    static const char separators[] = " \t\r\n,;_[]()";
    Span pieces[MAX_FACES], rest = span_of(text), piece;
    int count = 0;
    for (; span_next(&rest, separators, &piece); count++)
        if (count < MAX_FACES) pieces[count] = piece;
    if (count == 1 && pieces[0].length <= MAX_FACES) { /* digits run together */
        piece = pieces[0];
        for (count = 0; (size_t)count < piece.length; count++)
            pieces[count] = (Span){piece.start + count, 1};
    }
    if (count != die.solid->faces)
        return FAIL(error, "a %s has %d faces, and '%.80s' has %d mark%s", die.solid->name,
                    die.solid->faces, text, count, plural(count));
    *marking = (Marking){{0}};
    for (int face = 0; face < count; face++)
        if (!take_mark(die, face, pieces[face], marking, error)) return false;
    return !die_is_numbered(die) || check_numbers(die, marking, error);
}

bool die_label_parse(const char *label, Die *die, Marking *marking, Error *error) {
    Span rest = span_of(label), parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++) span_next(&rest, "_", &parts[i]);
    char name[200];
    snprintf(name, sizeof name, "%.*s:%.*s", SPAN_SHOWN(parts[1]), SPAN_SHOWN(parts[2]));
    if (die_parse(die, name, error) && marking_parse(*die, rest.start, marking, error)) return true;
    return FAIL_AT(error, "the label %.100s", label);
}
