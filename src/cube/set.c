#include "ludex/cube/set.h"

#include "ludex/base/memory.h"

#include <stdio.h>

static const char face_letters[] = "DFUBLR";

const char *const face_names[FACES] = {"bottom", "front", "top", "back", "left", "right"};

const Option faces_option = {
    .name = "faces",
    .label = "Face order",
    .kind = OPTION_TEXT,
    .value = "ORDER",
    .preset = face_letters,
    .help = "the order in which faces are typed, from D bottom, F front, U top, B back, L left and "
            "R right",
};

const Option tower_option = {
    .name = "tower",
    .label = "Stacked",
    .help = "the cubes are stacked, so the sides that show are front, right, back and left"};

const NamedSet named_sets[] = {
    {"Instant Insanity", "BRRRGY RGYGBB RBGRYY GBRYGY", "ULFRBD"},
    {"Schossow's patent of 1900", "SHCSDC HDDCSH SCSHHD CSHDCC", "UFRBLD"},
    {"Drive Ya Crazy", "OCBGYR OCBRYG OGBYRC OGBCRY OYBRCG ORBYGC", "ULFRBD"},
    {0},
};

bool face_order_parse(const char *letters, FaceOrder *order, Error *error) {
    unsigned seen = 0;
    *order = (FaceOrder){0};
    for (int place = 0; strlen(letters) == FACES && place < FACES; place++) {
        const char *known = strchr(face_letters, upper_case(letters[place]));
        if (!known) break;
        order->at[place] = (Face)(known - face_letters);
        order->letters[place] = *known;
        seen |= 1U << order->at[place];
    }
    if (seen == (1U << FACES) - 1) return true;
    return FAIL(error, "--faces takes each of the letters %s once, not '%.40s'", face_letters,
                letters);
}

const NamedSet *named_set_find(Span name) {
    for (const NamedSet *named = named_sets; named->name; named++)
        if (span_is(span_trim(name), named->name)) return named;
    return NULL;
}

int color_compare(Span a, Span b) {
    while (a.length > 0 && b.length > 0) {
        const int order = character_lower(utf8_next(&a)) - character_lower(utf8_next(&b));
        if (order != 0) return order;
    }
    return (a.length > 0) - (b.length > 0);
}

static int opposite_place(const FaceOrder *order, int place) {
    const Face face = order->at[place], opposite = face < LEFT ? face ^ 2U : face ^ 1U;
    int other = 0;
    while (order->at[other] != opposite) other++;
    return other;
}

static bool keep_cube(CubeSet *set, Cube cube, Span typed, CubeForm form, Error *error) {
    CubeList *list = set->list;
    set->forms |= 1U << form;
    if (list) {
        if (!grow(&list->cubes, &list->capacity, list->count + 1, sizeof(ListedCube), error))
            return false;
        ListedCube *listed = &list->cubes[list->count++];
        listed->cube = cube;
        snprintf(listed->typed, TYPED_SIZE, "%.*s", (int)typed.length, typed.start);
        return true;
    }
    const int position = set->assembly.size++;
    set->assembly.cubes[position] = cube;
    set->form[position] = form;
    snprintf(set->typed[position], TYPED_SIZE, "%.*s", (int)typed.length, typed.start);
    return true;
}

bool set_add_faces(CubeSet *set, const Span faces[FACES], Span typed, CubeForm form, Error *error) {
    if (set->assembly.size == MAX_CUBES)
        return FAIL(error, "there are more than the limit of %d cubes", MAX_CUBES);
    Cube cube = {{0}};
    for (int place = 0; place < FACES; place++) {
        const Span name = span_trim(faces[place]);
        if (name.length == 0 || name.length >= COLOR_SIZE)
            return FAIL(error, "cube %d, '%.*s': colour %d is %s", set_count(set) + 1,
                        SPAN_SHOWN(typed), place + 1,
                        name.length ? "too long for a colour's name" : "missing");
        int color = 0;
        while (color < set->color_count && color_compare(name, span_of(set->colors[color])) != 0)
            color++;
        if (color == COLORS_LISTED)
            return FAIL(error, "there are more than the limit of %d colours", COLORS_LISTED);
        if (color == set->color_count)
            snprintf(set->colors[set->color_count++], COLOR_SIZE, "%.*s", (int)name.length,
                     name.start);
        cube.color[form == CUBE_LABEL ? (Face)place : set->order.at[place]] = (uint8_t)color;
    }
    return keep_cube(set, cube, typed, form, error);
}

/* Six letters or digits of any script. */
static bool split_letters(Span text, Span faces[FACES]) {
    for (int place = 0; place < FACES; place++) {
        if (text.length == 0) return false;
        const char *start = text.start;
        if (utf8_next(&text) < 0x80 && !is_letter(*start) && !is_digit(*start)) return false;
        faces[place] = (Span){start, (size_t)(text.start - start)};
    }
    return text.length == 0;
}

/* RY/RB/GY: each pair goes to the first face of the order that is still bare, and its opposite. */
static bool split_pairs(const FaceOrder *order, Span text, Span faces[FACES]) {
    if (text.length != 8 || text.start[2] != '/' || text.start[5] != '/') return false;
    const char *pair = text.start;
    for (int place = 0; place < FACES; place++) {
        const int other = opposite_place(order, place);
        if (other < place) continue;
        if (!is_word(pair[0]) || !is_word(pair[1])) return false;
        faces[place] = (Span){pair, 1};
        faces[other] = (Span){pair + 1, 1};
        pair += 3;
    }
    return true;
}

static bool split_words(Span text, Span faces[FACES]) {
    for (int place = 0; place < FACES; place++) {
        const char *comma = memchr(text.start, ',', text.length);
        if ((comma == NULL) != (place == FACES - 1)) return false;
        faces[place] = comma ? (Span){text.start, (size_t)(comma - text.start)} : text;
        if (comma) text = (Span){comma + 1, text.length - faces[place].length - 1};
    }
    return true;
}

static bool add_token(CubeSet *set, Span token, Error *error) {
    Span faces[FACES], rest = token, part;
    if (split_letters(token, faces)) return set_add_faces(set, faces, token, CUBE_LETTERS, error);
    if (split_pairs(&set->order, token, faces))
        return set_add_faces(set, faces, token, CUBE_PAIRS, error);
    bool label = span_next(&rest, "_", &part) && (span_is(part, "asm") || span_is(part, "cube")) &&
                 rest.length > 1;
    while (label && span_next(&rest, "_", &part)) {
        label = split_letters(part, faces);
        if (label && !set_add_faces(set, faces, part, CUBE_LABEL, error)) return false;
    }
    if (label) return true;
    return FAIL(error,
                "cube %d, '%.*s', is not six letters or digits, six colour words with "
                "commas, or three pairs as in RY/RB/GY",
                set_count(set) + 1, SPAN_SHOWN(token));
}

/* Its cubes are spelt anew in the set's order of faces. */
static bool add_named(CubeSet *set, const NamedSet *named, Error *error) {
    for (Span rest = span_of(named->cubes), cube; span_next(&rest, " ", &cube);) {
        char letters[FACES];
        for (int place = 0; place < FACES; place++)
            letters[place] =
                cube.start[strchr(named->faces, set->order.letters[place]) - named->faces];
        if (!add_token(set, (Span){letters, FACES}, error)) return false;
    }
    return true;
}

/* Up to a space that has no comma beside it. */
static bool next_group(Span *rest, Span *group) {
    if (!span_next(rest, " \t", group)) return false;
    for (Span more, after = *rest;
         span_next(&after, " \t", &more) &&
         (*more.start == ',' || group->start[group->length - 1] == ',');) {
        group->length = (size_t)(after.start - group->start);
        *rest = after;
    }
    return true;
}

/* `alone` says that the line is all the text there is. */
static bool add_line(CubeSet *set, Span line, bool alone, Error *error) {
    const NamedSet *named = named_set_find(line);
    if (named) return add_named(set, named, error);
    /* When a line is one cube, its colours' names may have spaces in them. */
    Span faces[FACES];
    if (!alone && split_words(line, faces))
        return set_add_faces(set, faces, line, CUBE_WORDS, error);
    for (Span rest = line, group; next_group(&rest, &group);) {
        const bool six = split_words(group, faces), whole = alone && group.length == line.length;
        const bool words = six && !(whole && span_trim(faces[0]).length >= FACES);
        if (words && !set_add_faces(set, faces, group, CUBE_WORDS, error)) return false;
        for (Span token; !words && span_next(&group, ", \t[]\"", &token);)
            if (!add_token(set, token, error)) return false;
    }
    return true;
}

bool set_add_text(CubeSet *set, Span text, bool alone, Error *error) {
    text = span_trim(text);
    for (Span lines = text, line; span_next(&lines, "\r\n;", &line);) {
        line = span_trim(line);
        if (!add_line(set, line, alone && line.length == text.length, error)) return false;
    }
    return true;
}

Assembly set_reread(const CubeSet *set, const FaceOrder *order) {
    Assembly other = set->assembly;
    for (int i = 0; i < other.size; i++)
        for (int place = 0; place < FACES && set->form[i] <= CUBE_WORDS; place++)
            other.cubes[i].color[order->at[place]] =
                set->assembly.cubes[i].color[set->order.at[place]];
    return other;
}

void set_format(const CubeSet *set, int position, Cube cube, Buffer *out) {
    for (int place = 0; place < FACES; place++) {
        if (place > 0 && set->form[position] == CUBE_WORDS) buffer_add_char(out, ',');
        const Face face = set->form[position] == CUBE_LABEL ? (Face)place : set->order.at[place];
        buffer_add_text(out, set->colors[cube.color[face]]);
    }
}

Assembly named_set_assembly(const NamedSet *named) {
    CubeSet set = {0};
    Error never; /* the sets are constants, and `ludex verify` checks them */
    if (face_order_parse(named->faces, &set.order, &never))
        set_add_text(&set, span_of(named->cubes), true, &never);
    return set.assembly;
}
