/* The generator moves marks by counting edges round each face. This file treats a mark as a
 * direction in space and a rotation as a matrix, and shares only the numbering of the faces and
 * how a mark spells its number.
 *
 * It also counts Burnside's table the long way: a class with symmetry group H stands for
 * orbit_size markings, each of them fixed by as many rotations of each kind as H has. */
#include "ludex/dice/verify.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"

#include <stdio.h>

typedef struct {
    Die die;
    const Group *group;
    uint8_t source[MAX_ROTATIONS + 1][MAX_FACES];             /* the face that lands here */
    uint8_t landed[MAX_ROTATIONS + 1][MAX_FACES][MARK_LIMIT]; /* and what its mark becomes */
} Action;

typedef struct {
    int64_t classes;
    int64_t fixed[MAX_ROTATIONS]; /* summed over the rotations of a kind, it is their total */
    int last[MAX_FACES];
} Listing;

typedef struct {
    DiceChoice choice;
    Group groups[MAX_FACES + 1]; /* by number of faces */
    Listing listings[SOLID_COUNT * STYLE_COUNT];
    Action action;
} Verifier;

static int ways_to_lie(Die die, int mark) {
    if (die.style == STYLE_ARROW || die.style == STYLE_CORNER) return die.solid->sides;
    if (!die_is_numbered(die)) return 2;
    if (die.style != STYLE_PIPS) return 1;
    const int pips = mark_number(die, mark);
    return pips == 2 || pips == 3 || pips == 6 ? 2 : 1;
}

static bool is_mark(Die die, int mark) {
    if (!die_is_numbered(die)) return mark < ways_to_lie(die, mark);
    const int number = mark_number(die, mark);
    return number >= 1 && number <= die.solid->faces &&
           (die.style != STYLE_PIPS || mark % 10 < ways_to_lie(die, mark));
}

/* The way that a mark points, in the plane of its face. */
static Vector direction_of(Die die, int face, int mark) {
    const Solid *solid = die.solid;
    const bool to_corner = die.style == STYLE_DIAGONAL || die.style == STYLE_CORNER ||
                           (die.style == STYLE_PIPS && mark_number(die, mark) < 6);
    const int *around = solid->neighbour[face];
    const Vector towards = vector_add(solid->normal[around[mark % 10]], to_corner,
                                      solid->normal[around[(mark % 10 + 1) % solid->sides]]);
    const Vector normal = solid->normal[face];
    return vector_unit(vector_add(towards, -vector_dot(towards, normal), normal));
}

/* What a mark becomes when the motion takes its face from `source` to `face`. */
static int land_mark(Die die, const Motion *motion, int source, int face, int mark) {
    const int lies = ways_to_lie(die, mark);
    if (lies == 1) return mark;
    const Vector moved = motion_move(motion, direction_of(die, source, mark));
    int landed = mark - mark % 10;
    for (int lie = 1; lie < lies; lie++) {
        const double match = vector_dot(moved, direction_of(die, face, mark - mark % 10 + lie));
        if ((lies == 2 ? fabs(match) : match) > ALIGNED) landed += lie; /* a stroke has two ends */
    }
    return landed;
}

/* The tables of every motion of this die. They are kept until another die's are asked for. */
static const Action *action_of(Verifier *verifier, Die die) {
    Action *action = &verifier->action;
    if (action->die.solid == die.solid && action->die.style == die.style) return action;
    const Solid *solid = die.solid;
    action->die = die;
    action->group = &verifier->groups[solid->faces];
    for (int i = 0; i <= action->group->count; i++)
        for (int pair = 0; pair < solid->faces * solid->faces; pair++) {
            const Motion *motion = &action->group->motions[i];
            const int source = pair / solid->faces, face = pair % solid->faces;
            if (vector_dot(motion_move(motion, solid->normal[source]), solid->normal[face]) <
                ALIGNED)
                continue;
            action->source[i][face] = (uint8_t)source;
            for (int mark = 0; mark < MARK_LIMIT; mark++)
                if (is_mark(die, mark))
                    action->landed[i][face][mark] =
                        (uint8_t)land_mark(die, motion, source, face, mark);
        }
    return action;
}

/* How the marks, moved, compare with others. */
static int compare_moved(const Action *action, int motion, const int *marks, const int *others) {
    int order = 0;
    for (int face = 0; order == 0 && face < action->die.solid->faces; face++)
        order = action->landed[motion][face][marks[action->source[motion][face]]] - others[face];
    return order;
}

static void apply(const Action *action, int motion, const int *marks, int *moved) {
    for (int face = 0; face < action->die.solid->faces; face++)
        moved[face] = action->landed[motion][face][marks[action->source[motion][face]]];
}

/* Whether the label names the least rotation of the marks. */
static bool names_class(const Action *action, const int *marks, const char *label) {
    const Die die = action->die;
    int least[MAX_FACES] = {0};
    memcpy(least, marks, sizeof least);
    for (int i = 0; i < action->group->count; i++)
        if (compare_moved(action, i, marks, least) < 0) apply(action, i, marks, least);
    char expected[128];
    char *at = expected + sprintf(expected, "die_%s_%s_", die.solid->name, style_name(die.style));
    const bool wide = is_mark(die, 10); /* some marks have two digits */
    for (int face = 0; face < die.solid->faces; face++) {
        if (wide && face > 0) *at++ = '_';
        if (wide) *at++ = (char)('0' + least[face] / 10);
        *at++ = (char)('0' + least[face] % 10);
    }
    *at = '\0';
    return same_text(expected, label);
}

static bool read_marks(Die die, const char *text, int marks[MAX_FACES]) {
    if (list_parse(text, marks, MAX_FACES) != die.solid->faces) return false;
    uint32_t numbers = 0;
    for (int face = 0; face < die.solid->faces; face++) {
        if (!is_mark(die, marks[face])) return false;
        numbers |= UINT32_C(1) << mark_number(die, marks[face]);
    }
    return !die_is_numbered(die) || __builtin_popcount(numbers) == die.solid->faces;
}

static bool has_right_measures(Die die, const int *marks, Row row) {
    const Solid *solid = die.solid;
    int parallel = 0, summing = 0;
    Vector lean = {0};
    for (int a = 0; a < solid->faces; a++) {
        lean = vector_add(lean, mark_number(die, marks[a]), solid->normal[a]);
        for (int b = 0; b < a; b++) {
            if (vector_dot(solid->normal[a], solid->normal[b]) > -ALIGNED) continue;
            summing += mark_number(die, marks[a]) + mark_number(die, marks[b]) == solid->faces + 1;
            if (die.style != STYLE_LINE) continue;
            const double cosine =
                vector_dot(direction_of(die, a, marks[a]), direction_of(die, b, marks[b]));
            parallel += fabs(cosine) > ALIGNED;
        }
    }
    if (row_integer(row, "parallel_pairs") != (die.style == STYLE_LINE ? parallel : -1))
        return false;
    if (!die_is_numbered(die))
        return row_cell(row, "opposite_sum").type == CELL_NULL &&
               row_cell(row, "imbalance").type == CELL_NULL;
    const bool sums = 2 * summing == solid->faces;
    return row_integer(row, "opposite_sum") == sums && (sums || die.style != STYLE_STANDARD) &&
           fabs(row_real(row, "imbalance") - sqrt(vector_dot(lean, lean))) < 1e-11;
}

static bool is_right_class(const Action *action, Row row, Listing *listing) {
    const int order = action->group->count;
    int marks[MAX_FACES] = {0}, image[MAX_FACES] = {0};
    if (!read_marks(action->die, row_text(row, "marks"), marks)) return false;
    /* Motion 0 is the identity: the classes must come in rising order. */
    if (listing->classes++ > 0 && order > 0 && compare_moved(action, 0, marks, listing->last) <= 0)
        return false;
    memcpy(listing->last, marks, sizeof marks);
    int symmetries = 0;
    const int64_t orbit = row_integer(row, "orbit_size");
    for (int i = 0; i < order; i++) {
        const int comparison = compare_moved(action, i, marks, marks);
        if (comparison < 0 || orbit < 1 || orbit > order) return false;
        symmetries += comparison == 0;
        listing->fixed[i] += comparison == 0 ? orbit : 0;
    }
    apply(action, order, marks, image);
    if (order == 0 || orbit * symmetries != order) return false;
    if (row_integer(row, "symmetries") != symmetries) return false;
    const char *label = row_text(row, "label"), *mirror = row_text(row, "mirror");
    if (!names_class(action, marks, label) || !names_class(action, image, mirror)) return false;
    if (row_integer(row, "chiral") != !same_text(label, mirror)) return false;
    return has_right_measures(action->die, marks, row);
}

static bool is_about(Die die, Row row) {
    return same_text(row_text(row, "solid"), die.solid->name) &&
           same_text(row_text(row, "style"), style_name(die.style));
}

static bool check_classes(Audit *audit, Verifier *verifier, Error *error) {
    Check check = {.name = "each die, turned in space, has its label, symmetries and mirror"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "dice_markings", error);
    Row row;
    cursor_row(rows, &row);
    for (int i = 0; i < verifier->choice.count; i++) {
        const Die die = verifier->choice.dice[i];
        for (; is_about(die, row); cursor_row(rows, &row))
            CHECK(&check, is_right_class(action_of(verifier, die), row, &verifier->listings[i]),
                  "%s is wrong or repeated", row_text(row, "label"));
    }
    if (row.cells) check_fail(&check, "%s is out of place", row_text(row, "label"));
    return cursor_check(rows, error) && audit_report(audit, &check, error);
}

static bool check_burnside(Audit *audit, Verifier *verifier, Error *error) {
    Check check = {.name = "Burnside's table and count agree with the enumeration"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "dice_burnside", error);
    Row row;
    cursor_row(rows, &row);
    for (int i = 0; i < verifier->choice.count; i++) {
        const Die die = verifier->choice.dice[i];
        const Group *group = &verifier->groups[die.solid->faces];
        const Listing *listing = &verifier->listings[i];
        int64_t all_rotations = 0, all_fixed = 0;
        for (; is_about(die, row); cursor_row(rows, &row)) {
            int64_t rotations = 0, fixed = 0;
            for (int motion = 0; motion < group->count; motion++)
                if (same_text(group->motions[motion].kind, row_text(row, "rotation"))) {
                    rotations++;
                    fixed += listing->fixed[motion];
                }
            CHECK(&check,
                  rotations > 0 && row_integer(row, "rotations") == rotations &&
                      fixed % rotations == 0 && row_integer(row, "fixed") == fixed / rotations,
                  "%s %s, %s: the classes give %d rotations that fix %s markings in all",
                  die.solid->name, style_name(die.style), row_text(row, "rotation"), (int)rotations,
                  with_commas(fixed).text);
            all_rotations += rotations;
            all_fixed += fixed;
        }
        CHECK(&check,
              all_rotations == group->count && listing->classes > 0 &&
                  all_fixed == listing->classes * all_rotations,
              "%s %s: the table does not give the %s classes listed", die.solid->name,
              style_name(die.style), with_commas(listing->classes).text);
    }
    if (row.cells) check_fail(&check, "there are rows left over");
    return cursor_check(rows, error) && audit_report(audit, &check, error);
}

static bool check_line_markings(Audit *audit, Verifier *verifier, Error *error) {
    Check check = {.name = "each of the 64 line markings turns into its die"};
    const Action *action = action_of(verifier, (Die){solid_get(SOLID_D6), STYLE_LINE});
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "dice_line_markings", error);
    for (Row row; cursor_row(rows, &row);) {
        const char *text = row_text(row, "marks"), *label = row_text(row, "label");
        int marks[MAX_FACES] = {0}, bits = 0;
        const bool right =
            read_marks(action->die, text, marks) && names_class(action, marks, label);
        if (!CHECK(&check, right, "%s is not %s", text, label)) continue;
        for (int face = 0; face < 6; face++) bits = 2 * bits + marks[face];
        if (bits != check.items - 1) check_fail(&check, "%s is out of place", text);
    }
    if (check.items != 64) check_fail(&check, "one is missing or repeated");
    return cursor_check(rows, error) && audit_report(audit, &check, error);
}

bool dice_verify(Audit *audit, const Arguments *arguments, Error *error) {
    AUTO(free_pointer) Verifier *verifier = allocate(1, sizeof(Verifier), error);
    if (!verifier || !dice_choose(arguments, &verifier->choice, error)) return false;
    if (!verify_rotations(audit, &verifier->choice, verifier->groups, error)) return false;
    return check_classes(audit, verifier, error) && check_burnside(audit, verifier, error) &&
           check_line_markings(audit, verifier, error);
}
