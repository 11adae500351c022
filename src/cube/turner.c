#include "ludex/cube/verify.h"

static const Sides unturned = {{0, 1, 2, 3, 4, 5}};
static const Sides quarter_turns[] = {
    {{0, 4, 2, 5, 3, 1}}, {{5, 1, 4, 3, 0, 2}}, {{3, 0, 1, 2, 4, 5}}};

Sides sides_of(int code) {
    Sides sides;
    for (int i = SIDES - 1; i >= 0; i--, code /= SIDES) sides.side[i] = code % SIDES;
    return sides;
}

int code_of(Sides sides) {
    int code = 0;
    for (int i = 0; i < SIDES; i++) code = code * SIDES + sides.side[i];
    return code;
}

Sides sides_turned(Sides sides, const Sides *turn) {
    Sides turned;
    for (int i = 0; i < SIDES; i++) turned.side[i] = sides.side[turn->side[i]];
    return turned;
}

unsigned sides_colors(Sides sides) {
    unsigned colors = 0;
    for (int i = 0; i < SIDES; i++) colors |= 1U << sides.side[i];
    return colors;
}

bool has_lone_view(const Turner *turner, Sides cube) {
    enum { HIDDEN = SIDES * SIDES }; /* the last two digits of a code do not show */
    uint8_t views[CODES / HIDDEN] = {0};
    for (int i = 0; i < TURNS; i++)
        views[code_of(sides_turned(cube, &turner->turns[i])) / HIDDEN]++;
    return memchr(views, 1, sizeof views) != NULL;
}

int mirror_code(const Turner *turner, int code) {
    static const Sides through_centre = {{2, 3, 0, 1, 5, 4}};
    return turner->least[code_of(sides_turned(sides_of(code), &through_centre))];
}

int code_parse(const char *digits, int colors) {
    int code = 0;
    for (int i = 0; i < SIDES; i++) {
        if (digits[i] < '0' || digits[i] >= '0' + colors) return NO_CODE;
        code = code * SIDES + digits[i] - '0';
    }
    return code;
}

int cube_label_parse(const char *label, int colors) {
    if (strlen(label) != strlen("cube_") + SIDES || !starts_with(label, "cube_")) return NO_CODE;
    return code_parse(label + strlen("cube_"), colors);
}

/* A breadth-first search from the identity, by quarter turns either way. */
void turner_init(Turner *turner) {
    int *distance = turner->distance;
    turner->turns[0] = unturned;
    distance[code_of(unturned)] = 1;
    for (int done = 0, found = 1; done < found; done++)
        for (size_t axis = 0; axis < COUNT_OF(quarter_turns); axis++) {
            Sides next = turner->turns[done];
            for (int times = 1; times <= 3; times++) {
                next = sides_turned(next, &quarter_turns[axis]);
                if (times == 2 || distance[code_of(next)] > 0) continue;
                distance[code_of(next)] = distance[code_of(turner->turns[done])] + 1;
                turner->turns[found++] = next;
            }
        }
    for (int code = CODES - 1; code >= 0; code--) turner->least[code] = NO_CODE;
    /* Codes are met in rising order, so the first of each orbit is its least. */
    for (int code = 0; code < CODES; code++) {
        if (turner->least[code] != NO_CODE) continue;
        for (int i = 0; i < TURNS; i++)
            turner->least[code_of(sides_turned(sides_of(code), &turner->turns[i]))] = code;
    }
}

int code_of_spelling(const char *turns) {
    Sides sides = unturned;
    for (; *turns; turns++) {
        const int axis = lower_case(*turns) - 'x';
        if (axis < 0 || axis > 2) return NO_CODE;
        for (int times = *turns == lower_case(*turns) ? 3 : 1; times > 0; times--)
            sides = sides_turned(sides, &quarter_turns[axis]);
    }
    return code_of(sides);
}
