#include "ludex/dice/die.h"

#include "ludex/base/text.h"

const char *style_name(MarkStyle style) {
    static const char *const names[] = {"line", "diagonal", "arrow",   "corner",
                                        "pips", "numbers",  "standard"};
    return names[style];
}

/* A stroke has two ends, so it lies in only two ways on a square. */
static bool is_stroke(MarkStyle style) { return style == STYLE_LINE || style == STYLE_DIAGONAL; }

bool die_init(Die *die, SolidName solid, MarkStyle style, Error *error) {
    *die = (Die){solid_get(solid), style};
    const bool needs_squares = is_stroke(style) || style == STYLE_PIPS;
    if (needs_squares && solid != SOLID_D6)
        return FAIL(error, "the style %s needs square faces, so it is for a d6, not a %s",
                    style_name(style), die->solid->name);
    if (style == STYLE_STANDARD && solid == SOLID_D4)
        return FAIL(error, "a d4 has no opposite faces, so no standard numbering; try numbers");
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

/* The style in which a mark turns: pips turn like strokes, and a number does not turn. */
static MarkStyle turning_style(Die die, int mark) {
    if (die.style != STYLE_PIPS) return die.style;
    const int number = mark_number(die, mark);
    if (number == 6) return STYLE_LINE;
    return number == 2 || number == 3 ? STYLE_DIAGONAL : STYLE_NUMBERS;
}

int die_marks(Die die, uint8_t marks[MAX_FACES]) {
    int count = 0;
    if (!die_is_numbered(die)) {
        const int lies = is_stroke(die.style) ? 2 : die.solid->sides;
        for (; count < lies; count++) marks[count] = (uint8_t)count;
        return count;
    }
    for (int number = 1; number <= die.solid->faces; number++) {
        const int mark = die.style == STYLE_PIPS ? 10 * number : number;
        marks[count++] = (uint8_t)mark;
        if (is_stroke(turning_style(die, mark))) marks[count++] = (uint8_t)(mark + 1);
    }
    return count;
}

uint8_t mark_moved(Die die, const Symmetry *symmetry, int face, int mark) {
    const int lie = mark % 10, number = mark - lie;
    switch (turning_style(die, mark)) {
    case STYLE_LINE: return (uint8_t)(number + symmetry_edge(die.solid, symmetry, face, lie) % 2);
    case STYLE_DIAGONAL:
        return (uint8_t)(number + symmetry_corner(die.solid, symmetry, face, lie) % 2);
    case STYLE_ARROW: return (uint8_t)symmetry_edge(die.solid, symmetry, face, mark);
    case STYLE_CORNER: return (uint8_t)symmetry_corner(die.solid, symmetry, face, mark);
    default: return (uint8_t)mark;
    }
}

Marking marking_moved(Die die, const Symmetry *symmetry, const Marking *marking) {
    Marking moved = {{0}};
    for (int face = 0; face < die.solid->faces; face++)
        moved.marks[face] = mark_moved(die, symmetry, face, marking->marks[symmetry->from[face]]);
    return moved;
}

Marking marking_canonical(Die die, const Marking *marking) {
    Marking least = *marking;
    for (int i = 1; i < die.solid->order; i++) {
        const Symmetry *rotation = &die.solid->rotations[i];
        int order = 0;
        for (int face = 0; order == 0 && face < die.solid->faces; face++)
            order = mark_moved(die, rotation, face, marking->marks[rotation->from[face]]) -
                    least.marks[face];
        if (order < 0) least = marking_moved(die, rotation, marking);
    }
    return least;
}

void marking_label(Die die, const Marking *marking, Buffer *out) {
    const bool wide = die.style == STYLE_PIPS || (die_is_numbered(die) && die.solid->faces > 9);
    const char *const parts[] = {"die_", die.solid->name, "_", style_name(die.style), "_"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) buffer_add_text(out, parts[i]);
    faces_format(marking->marks, die.solid->faces, wide, out);
}

void marking_format(Die die, const Marking *marking, Buffer *out) {
    int marks[MAX_FACES];
    for (int face = 0; face < MAX_FACES; face++) marks[face] = marking->marks[face];
    buffer_add_list(out, marks, die.solid->faces);
}
