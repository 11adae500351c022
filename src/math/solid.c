/* A symmetry of a solid is fixed by where it takes one edge of one face, and by whether it
 * reflects: the neighbours then have no choice. So each is found by walking outwards from face 0.
 * On a Platonic solid every such start gives one. */
#include "ludex/math/solid.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* Cosines that differ by less than this are the same. */
static const double near = 1e-9;

Vector vector_unit(Vector a) { return vector_add((Vector){0}, 1 / sqrt(vector_dot(a, a)), a); }

static void add_face(Solid *solid, Vector direction) {
    const Vector normal = vector_unit(direction);
    for (int face = 0; face < solid->faces; face++)
        if (vector_dot(solid->normal[face], normal) > 1 - near) return;
    solid->normal[solid->faces++] = normal;
}

/* Adds (x, y, z) with every choice of signs and every cyclic order. */
static void add_faces(Solid *solid, double x, double y, double z) {
    for (int signs = 0; signs < 8; signs++) {
        const Vector v = {signs & 1 ? -x : x, signs & 2 ? -y : y, signs & 4 ? -z : z};
        add_face(solid, v);
        add_face(solid, (Vector){v.y, v.z, v.x});
        add_face(solid, (Vector){v.z, v.x, v.y});
    }
}

#define GOLDEN 1.6180339887498949

typedef struct {
    const char *name;
    Vector faces[6]; /* the directions of its faces, up to the first {0} */
    bool all_signs;  /* each stands for every choice of signs and every cyclic order */
    bool numbered;   /* they are in their final order */
    bool pointed;    /* the first face and its opposite are left out, and their neighbours meet */
} SolidPlan;

/* x runs to the right, y up, and z towards the viewer. */
static const SolidPlan plans[SOLID_COUNT] = {
    [SOLID_D4] = {.name = "d4", .faces = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}},
    [SOLID_D6] = {.name = "d6",
                  .faces = {{0, -1, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, -1}, {-1, 0, 0}, {1, 0, 0}},
                  .numbered = true},
    [SOLID_D8] = {.name = "d8", .faces = {{1, 1, 1}}, .all_signs = true},
    [SOLID_D10] = {.name = "d10", .faces = {{0, 1, GOLDEN}}, .all_signs = true, .pointed = true},
    [SOLID_D12] = {.name = "d12", .faces = {{0, 1, GOLDEN}}, .all_signs = true},
    [SOLID_D20] = {.name = "d20", .faces = {{1, 1, 1}, {0, 1 / GOLDEN, GOLDEN}}, .all_signs = true},
};

static void place_faces(Solid *solid, const SolidPlan *plan) {
    for (const Vector *face = plan->faces;
         face < plan->faces + COUNT_OF(plan->faces) && vector_dot(*face, *face) > 0; face++) {
        if (plan->all_signs) add_faces(solid, face->x, face->y, face->z);
        else add_face(solid, *face);
    }
    if (!plan->pointed) return;
    const Vector axis = solid->normal[0];
    int kept = 0;
    for (int face = 0; face < solid->faces; face++)
        if (fabs(vector_dot(solid->normal[face], axis)) < 1 - near)
            solid->normal[kept++] = solid->normal[face];
    solid->faces = kept;
}

/* The neighbours of a face are the faces nearest to it. */
static void find_neighbours(Solid *solid, int face) {
    const Vector normal = solid->normal[face];
    double nearest = -1;
    solid->opposite[face] = NO_FACE;
    for (int other = 0; other < solid->faces; other++) {
        const double closeness = vector_dot(normal, solid->normal[other]);
        if (other != face) nearest = fmax(nearest, closeness);
        if (closeness < near - 1) solid->opposite[face] = other;
    }
    int found[MAX_SIDES] = {0};
    solid->sides = 0;
    for (int other = 0; other < solid->faces; other++)
        if (other != face && vector_dot(normal, solid->normal[other]) > nearest - near)
            found[solid->sides++] = other;
    const Vector first = vector_add(solid->normal[found[0]], -nearest, normal);
    double angles[MAX_SIDES] = {0};
    for (int i = 1; i < solid->sides; i++) {
        const Vector towards = solid->normal[found[i]];
        angles[i] =
            atan2(vector_dot(normal, vector_cross(first, towards)), vector_dot(first, towards));
        if (angles[i] < 0) angles[i] += 2 * M_PI;
    }
    for (int i = 0; i < solid->sides; i++) {
        int edge = 0;
        for (int other = 0; other < solid->sides; other++) edge += angles[other] < angles[i];
        solid->neighbour[face][edge] = found[i];
        solid->edge_angle[face][edge] = angles[i];
    }
}

/* Puts the faces in the order that solid.h describes. */
static void number_outwards(Solid *solid) {
    for (int face = 0, numbered = 1; numbered < solid->faces; face++) {
        find_neighbours(solid, face);
        Vector around[MAX_SIDES];
        const int sides = solid->sides;
        for (int edge = 0; edge < sides; edge++)
            around[edge] = solid->normal[solid->neighbour[face][edge]];
        for (int edge = 0; edge < sides; edge++)
            for (int other = numbered; other < solid->faces; other++) {
                if (vector_dot(solid->normal[other], around[edge]) < 1 - near) continue;
                solid->normal[other] = solid->normal[numbered];
                solid->normal[numbered++] = around[edge];
                break;
            }
    }
}

int symmetry_edge(const Solid *solid, const Symmetry *symmetry, int face, int edge) {
    return (symmetry->shift[face] + (symmetry->reflects ? solid->sides - edge : edge)) %
           solid->sides;
}

int symmetry_corner(const Solid *solid, const Symmetry *symmetry, int face, int corner) {
    return symmetry_edge(solid, symmetry, face, corner + symmetry->reflects);
}

static int edge_towards(const Solid *solid, int face, int neighbour) {
    int edge = 0;
    while (solid->neighbour[face][edge] != neighbour) edge++;
    return edge;
}

/* The symmetry that brings face `source` to face 0, and its edge 0 to edge `shift`. */
static Symmetry derive_symmetry(const Solid *solid, int source, int shift, bool reflects) {
    Symmetry symmetry = {
        .from = {(uint8_t)source}, .shift = {(uint8_t)shift}, .reflects = reflects};
    /* Every face but 0 has a lower-numbered neighbour, so each is settled before its turn. */
    for (int face = 0; face < solid->faces; face++)
        for (int edge = 0; edge < solid->sides; edge++) {
            const int old = symmetry.from[face], old_next = solid->neighbour[old][edge];
            const int next = solid->neighbour[face][symmetry_edge(solid, &symmetry, face, edge)];
            const int back = edge_towards(solid, next, face);
            const int old_back = edge_towards(solid, old_next, old);
            symmetry.from[next] = (uint8_t)old_next;
            symmetry.shift[next] =
                (uint8_t)((back + (reflects ? old_back : solid->sides - old_back)) % solid->sides);
        }
    return symmetry;
}

/* Whether the walk ended with every face beside the right neighbours. */
static bool is_symmetry(const Solid *solid, const Symmetry *symmetry) {
    for (int face = 0; face < solid->faces; face++)
        for (int edge = 0; edge < solid->sides; edge++) {
            const int next = solid->neighbour[face][symmetry_edge(solid, symmetry, face, edge)];
            if (symmetry->from[next] != solid->neighbour[symmetry->from[face]][edge]) return false;
        }
    return true;
}

static int find_symmetries(const Solid *solid, bool reflects, Symmetry *found) {
    int count = 0;
    for (int source = 0; source < solid->faces; source++)
        for (int shift = 0; shift < solid->sides; shift++) {
            const Symmetry symmetry = derive_symmetry(solid, source, shift, reflects);
            if (is_symmetry(solid, &symmetry)) found[count++] = symmetry;
        }
    return count;
}

/* Each is found by going round it from face to face, and is kept from its lowest face. */
static void find_corners(Solid *solid) {
    for (int first = 0; first < solid->faces; first++)
        for (int corner = 0; corner < solid->sides; corner++) {
            uint32_t faces = 0;
            for (int face = first, edge = corner; !(faces >> face & 1);) {
                faces |= UINT32_C(1) << face;
                const int next = solid->neighbour[face][(edge + 1) % solid->sides];
                edge = edge_towards(solid, next, face);
                face = next;
            }
            if (__builtin_ctz(faces) == first) solid->corners[solid->corner_count++] = faces;
        }
}

static int compare_symmetries(const void *a, const void *b) {
    return memcmp(((const Symmetry *)a)->from, ((const Symmetry *)b)->from, MAX_FACES);
}

typedef enum { AXIS_FACE, AXIS_CORNER, AXIS_EDGE, AXIS_COUNT } Axis;

/* A turn about a face keeps that face; one about an edge swaps the two faces that meet there. */
static Axis axis_of(const Solid *solid, const Symmetry *rotation) {
    Axis axis = AXIS_CORNER;
    for (int face = 0; face < solid->faces; face++) {
        const int source = rotation->from[face];
        if (source == face) return AXIS_FACE;
        for (int edge = 0; edge < solid->sides; edge++)
            if (solid->neighbour[face][edge] == source && rotation->from[source] == face)
                axis = AXIS_EDGE;
    }
    return axis;
}

/* Three axes at right angles, which two faces fix. */
static void frame_at(const Solid *solid, int first, int second, Vector axes[3]) {
    axes[0] = solid->normal[first];
    axes[1] = vector_unit(vector_cross(axes[0], solid->normal[second]));
    axes[2] = vector_cross(axes[0], axes[1]);
}

/* The trace of a rotation is 1 + 2 cos(angle). */
static int degrees_of(const Solid *solid, const Symmetry *rotation) {
    Vector before[3], after[3];
    frame_at(solid, rotation->from[0], rotation->from[1], before);
    frame_at(solid, 0, 1, after);
    double trace = 0;
    for (int i = 0; i < 3; i++) trace += vector_dot(before[i], after[i]);
    return (int)lround(acos(fmax(-1, fmin(1, (trace - 1) / 2))) * 180 / M_PI);
}

static void sort_into_kinds(Solid *solid) {
    static const char *const axes[] = {" about a face", " about a corner", " about an edge"};
    static const struct {
        int degrees;
        const char *name;
    } turns[] = {{0, "identity"},          {72, "fifth of a turn"},       {90, "quarter turn"},
                 {120, "third of a turn"}, {144, "two fifths of a turn"}, {180, "half turn"}};
    for (Axis axis = AXIS_FACE; axis < AXIS_COUNT; axis++)
        for (size_t turn = 0; turn < COUNT_OF(turns); turn++) {
            RotationKind kind = {0};
            for (int i = solid->order - 1; i >= 0; i--) {
                Symmetry *rotation = &solid->rotations[i];
                if (degrees_of(solid, rotation) != turns[turn].degrees ||
                    axis_of(solid, rotation) != axis)
                    continue;
                rotation->kind = solid->kind_count;
                kind.rotations++;
                kind.example = i;
            }
            snprintf(kind.name, sizeof kind.name, "%s%s", turns[turn].name, turn ? axes[axis] : "");
            if (kind.rotations > 0) solid->kinds[solid->kind_count++] = kind;
        }
}

static Solid solids[SOLID_COUNT];

static void derive_solid(SolidName name) {
    const SolidPlan *plan = &plans[name];
    Solid *solid = &solids[name];
    solid->name = plan->name;
    solid->regular = !plan->pointed;
    place_faces(solid, plan);
    if (!plan->numbered) number_outwards(solid);
    for (int face = 0; face < solid->faces; face++) find_neighbours(solid, face);
    find_corners(solid);
    solid->order = find_symmetries(solid, false, solid->rotations);
    find_symmetries(solid, true, solid->reflections);
    qsort(solid->rotations, (size_t)solid->order, sizeof(Symmetry), compare_symmetries);
    sort_into_kinds(solid);
}

const Solid *solid_get(SolidName name) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!solids[name].name) derive_solid(name);
    pthread_mutex_unlock(&lock);
    return &solids[name];
}

void faces_format(const uint8_t *values, int faces, bool wide, Buffer *out) {
    for (int face = 0; face < faces; face++) {
        if (wide && face > 0) buffer_add_char(out, '_');
        if (wide) buffer_add_char(out, (char)('0' + values[face] / 10));
        buffer_add_char(out, (char)('0' + values[face] % 10));
    }
}

void rotation_label(const Solid *solid, const Symmetry *rotation, Buffer *out) {
    buffer_add_text(out, "rot_");
    if (solid->faces != 6) buffer_printf(out, "%s_", solid->name);
    faces_format(rotation->from, solid->faces, solid->faces > 10, out);
}

void symmetry_cycles(const Solid *solid, const Symmetry *symmetry, Buffer *out) {
    int to[MAX_FACES] = {0};
    bool seen[MAX_FACES] = {false};
    for (int face = 0; face < solid->faces; face++) to[symmetry->from[face]] = face;
    for (int start = 0; start < solid->faces; start++)
        for (int face = start; !seen[face]; face = to[face]) {
            seen[face] = true;
            buffer_printf(out, "%c%d%s", face == start ? '(' : ' ', face,
                          to[face] == start ? ")" : "");
        }
}
