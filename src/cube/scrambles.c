/* The cubes are laid down one at a time. All that matters of those laid so far is, for each way in
 * which a solution can end, the fewest moves that bring them to a solution with that ending. Many
 * layings give the same list of numbers, and are counted together. */
#include "ludex/cube/turning.h"

#include "ludex/base/memory.h"
#include "ludex/rows/digest.h"

static const double most_bytes = 1.5e8, most_steps = 5e9;

/* What a list costs beyond its numbers: its weight and slots, and the work of hashing it. */
enum { LIST_EXTRA_BYTES = 24, LIST_EXTRA_STEPS = 40 };

/* Lists of `width` numbers, each with how many layings give it. */
typedef struct {
    size_t width, count, list_room, weight_room, slots;
    uint8_t *lists;
    int64_t *weights;
    uint32_t *table; /* one more than a list's number, by its hash */
} Layer;

static void layer_free(Layer *layer) {
    free(layer->lists);
    free(layer->weights);
    free(layer->table);
}

static uint32_t *slot_of(const Layer *layer, const uint8_t *list) {
    const Cell bytes = cell_span((Span){(const char *)list, layer->width});
    size_t slot = digest_row(0, &bytes, 1) & (layer->slots - 1);
    while (layer->table[slot] &&
           memcmp(layer->lists + (layer->table[slot] - 1) * layer->width, list, layer->width) != 0)
        slot = (slot + 1) & (layer->slots - 1);
    return &layer->table[slot];
}

static bool fail_over_budget(Error *error) {
    return FAIL(error,
                "these cubes have too many solutions for their scrambles to be counted in %.0f MB "
                "and a reasonable time",
                most_bytes / 1e6);
}

/* Room for one more list, after the last. */
static uint8_t *make_room(Layer *layer, Error *error) {
    if ((double)layer->count * (double)(layer->width + LIST_EXTRA_BYTES) > most_bytes) {
        fail_over_budget(error);
        return NULL;
    }
    if (!grow(&layer->lists, &layer->list_room, layer->count + 1, layer->width, error) ||
        !grow(&layer->weights, &layer->weight_room, layer->count + 1, sizeof(int64_t), error))
        return NULL;
    if (2 * layer->count >= layer->slots) {
        free(layer->table);
        layer->slots = layer->slots ? 2 * layer->slots : 64;
        if (!(layer->table = allocate(layer->slots, sizeof(uint32_t), error))) return NULL;
        for (size_t i = 0; i < layer->count; i++)
            *slot_of(layer, layer->lists + i * layer->width) = (uint32_t)i + 1;
    }
    return layer->lists + layer->count * layer->width;
}

static int compare_endings(const void *a, const void *b) {
    int order = 0;
    for (int cube = MAX_CUBES - 1; order == 0 && cube >= 0; cube--)
        order = ((const Turning *)a)->rotation[cube] - ((const Turning *)b)->rotation[cube];
    return order;
}

/* `endings` are sorted, so those that differ only in this cube stand together. Their `moves` is
 * borrowed to mark the first of each such run. */
static bool lay_cube(Context *context, int cube, const Turning *endings, const Layer *before,
                     Layer *after, Error *error) {
    if ((double)before->count * (double)(before->width + LIST_EXTRA_STEPS) * ROTATIONS > most_steps)
        return fail_over_budget(error);
    for (int lie = 0; lie < ROTATIONS; lie++) {
        if (cube == 0 && !rotation_leads_its_eight(&cube_rotations()[lie])) continue;
        uint8_t moves[ROTATIONS];
        for (int to = 0; to < ROTATIONS; to++) moves[to] = (uint8_t)moves_between(lie, to);
        for (size_t i = 0; i < before->count; i++) {
            uint8_t *list = make_room(after, error);
            if (!list) return false;
            for (size_t ending = 0, merged = 0; ending < before->width; ending++) {
                const uint8_t total = (uint8_t)(before->lists[i * before->width + ending] +
                                                moves[endings[ending].rotation[cube]]);
                merged += ending > 0 && endings[ending].moves;
                if (endings[ending].moves || total < list[merged]) list[merged] = total;
            }
            uint32_t *slot = slot_of(after, list);
            if (*slot == 0) *slot = (uint32_t)++after->count;
            after->weights[*slot - 1] += before->weights[i];
        }
        if (!context_continue(context, error)) return false;
    }
    return true;
}

bool count_scrambles(Context *context, int size, Turning *solutions, size_t count,
                     int64_t scrambles[MAX_MOVES + 1], Error *error) {
    qsort(solutions, count, sizeof(Turning), compare_endings);
    AUTO(layer_free) Layer layer = {.width = count};
    if (!make_room(&layer, error)) return false;
    layer.weights[layer.count++] = 8; /* the first cube tries one lie in eight */
    for (int cube = 0; cube < size; cube++) {
        AUTO(layer_free) Layer before = layer;
        layer = (Layer){0};
        const size_t later = (size_t)(size - cube - 1);
        for (size_t i = 0; i < before.width; i++) {
            const bool starts_run =
                i == 0 || memcmp(solutions[i].rotation + cube + 1,
                                 solutions[i - 1].rotation + cube + 1, later) != 0;
            solutions[i].moves = starts_run;
            layer.width += starts_run;
        }
        if (!lay_cube(context, cube, solutions, &before, &layer, error)) return false;
        for (size_t i = 0, kept = 0; i < before.width; i++)
            if (solutions[i].moves) solutions[kept++] = solutions[i];
    }
    memset(scrambles, 0, (MAX_MOVES + 1) * sizeof(int64_t));
    for (size_t i = 0; i < layer.count; i++) scrambles[layer.lists[i]] += layer.weights[i];
    return true;
}
