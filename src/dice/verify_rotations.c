/* A label says which face each rotation brings to each place. Two faces fix a motion of space,
 * which must move the others as the label says. Its angle comes from the trace of its matrix. */
#include "ludex/dice/verify.h"

#include "ludex/base/number.h"

#include <stdio.h>

static Frame frame_of(Vector first, Vector second) {
    const Vector across = vector_unit(vector_cross(first, second));
    return (Frame){{first, vector_cross(across, first), across}};
}

Vector motion_move(const Motion *motion, Vector v) {
    Vector moved = {0};
    for (int i = 0; i < 3; i++)
        moved = vector_add(moved, vector_dot(v, motion->from.axis[i]), motion->to.axis[i]);
    return moved;
}

/* `from` gets the face that comes to each place. */
static bool read_label(const Solid *solid, const char *label, int from[MAX_FACES]) {
    char start[16] = "rot_";
    const size_t step = solid->faces > 10 ? 3 : 1; /* two digits have an underscore before them */
    if (solid->faces != 6)
        snprintf(start, sizeof start, "rot_%s%s", solid->name, step == 1 ? "_" : "");
    if (!starts_with(label, start)) return false;
    const char *digits = label + strlen(start);
    if (strlen(digits) != (size_t)solid->faces * step) return false;
    for (int face = 0; face < solid->faces; face++, digits += step) {
        int64_t source = 0;
        if (step > 1 && *digits != '_') return false;
        if (!integer_parse(digits + step / 2, step - step / 2, &source)) return false;
        if (source < 0 || source >= solid->faces) return false;
        from[face] = (int)source;
    }
    return true;
}

/* False unless a rigid turn moves the faces so. */
static bool find_motion(const Solid *solid, const int *from, Motion *motion) {
    const Vector *normal = solid->normal;
    motion->from = frame_of(normal[from[0]], normal[from[1]]);
    motion->to = frame_of(normal[0], normal[1]);
    for (int face = 0; face < solid->faces; face++)
        if (!(vector_dot(motion_move(motion, normal[from[face]]), normal[face]) > ALIGNED))
            return false;
    return true;
}

static const char *angle_name(const Motion *motion) {
    double trace = 0;
    for (int i = 0; i < 3; i++) trace += vector_dot(motion->from.axis[i], motion->to.axis[i]);
    const double cosine = fmax(-1, fmin(1, (trace - 1) / 2));
    switch (lround(180 * acos(cosine) / acos(-1))) {
    case 0: return NULL;
    case 72: return "fifth of a turn";
    case 90: return "quarter turn";
    case 120: return "third of a turn";
    case 144: return "two fifths of a turn";
    default: return "half turn";
    }
}

/* A turn about a face keeps that face; one about an edge swaps the two faces that meet there. */
static const char *axis_name(const Solid *solid, const int *from) {
    for (int face = 0; face < solid->faces; face++)
        if (from[face] == face) return "a face";
    for (int face = 0; face < solid->faces; face++)
        for (int side = 0; side < solid->sides; side++)
            if (from[face] == solid->neighbour[face][side] && from[from[face]] == face)
                return "an edge";
    return "a corner";
}

static void name_kind(const Solid *solid, const int *from, Motion *motion) {
    const char *angle = angle_name(motion);
    if (angle)
        snprintf(motion->kind, sizeof motion->kind, "%s about %s", angle, axis_name(solid, from));
    else snprintf(motion->kind, sizeof motion->kind, "identity");
}

/* Reads "(0)(1 3 2)": each face is there once, and goes to the next in its brackets. */
static bool has_cycles(const Solid *solid, const int *from, const char *text) {
    uint32_t seen = 0;
    while (*text == '(') {
        int64_t first = -1, last = -1;
        do {
            const size_t length = strspn(++text, "0123456789");
            int64_t face = 0;
            if (!integer_parse(text, length, &face) || face >= solid->faces) return false;
            if (seen >> face & 1) return false;
            if (first < 0) first = face;
            else if (from[face] != last) return false;
            seen |= UINT32_C(1) << face;
            last = face;
            text += length;
        } while (*text == ' ');
        if (*text++ != ')' || from[first] != last) return false;
    }
    return *text == '\0' && __builtin_popcount(seen) == solid->faces;
}

static bool fits_solid(const Solid *solid, const Motion *motion) {
    int landed = 0;
    for (int pair = 0; pair < solid->faces * solid->faces; pair++)
        landed += vector_dot(motion_move(motion, solid->normal[pair / solid->faces]),
                             solid->normal[pair % solid->faces]) > ALIGNED;
    return landed == solid->faces;
}

/* Tries to bring every two neighbours to faces 0 and 1. Returns how many turns there are. */
static int count_turns(const Solid *solid, Motion *mirror) {
    int turns = 0;
    for (int face = 0; face < solid->faces; face++)
        for (int side = 0; side < solid->sides; side++) {
            Motion motion = {
                frame_of(solid->normal[face], solid->normal[solid->neighbour[face][side]]),
                frame_of(solid->normal[0], solid->normal[1]), ""};
            turns += fits_solid(solid, &motion);
            motion.to.axis[2] = vector_add((Vector){0}, -1, motion.to.axis[2]);
            if (fits_solid(solid, &motion)) *mirror = motion;
        }
    return turns;
}

bool verify_rotations(Audit *audit, const DiceChoice *choice, Group groups[MAX_FACES + 1],
                      Error *error) {
    Check rigid = {.name = "the rotations are all the rigid turns of each solid"};
    Check described = {.name = "each rotation has its angle, its axis and its cycles"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "dice_rotations", error);
    Row row;
    cursor_row(rows, &row);
    for (SolidName name = 0; name < SOLID_COUNT; name++) {
        const Solid *solid = solid_get(name);
        if (!choice_has_solid(choice, solid)) continue;
        Group *group = &groups[solid->faces];
        char last[128] = "";
        for (; same_text(row_text(row, "solid"), solid->name); cursor_row(rows, &row)) {
            const char *label = row_text(row, "label");
            Motion *motion = &group->motions[group->count];
            int from[MAX_FACES] = {0};
            const bool is_next = group->count < MAX_ROTATIONS && strcmp(last, label) < 0;
            snprintf(last, sizeof last, "%s", label);
            if (!CHECK(&rigid,
                       is_next && read_label(solid, label, from) &&
                           find_motion(solid, from, motion),
                       "%s is repeated or is no rotation", label))
                continue;
            group->count++;
            name_kind(solid, from, motion);
            CHECK(&described,
                  same_text(row_text(row, "rotation"), motion->kind) &&
                      has_cycles(solid, from, row_text(row, "cycles")),
                  "%s is wrong", label);
        }
        CHECK(&rigid, group->count == count_turns(solid, &group->motions[group->count]),
              "the %s has %d rotations", solid->name, group->count);
    }
    if (row.cells) check_fail(&rigid, "%s is out of place", row_text(row, "label"));
    return cursor_check(rows, error) && audit_report(audit, &rigid, error) &&
           audit_report(audit, &described, error);
}
