/* The cubes are laid down one at a time. All that matters of those laid so far is, for each way in
 * which a solution can end, the fewest moves that bring them to a solution with that ending. Many
 * layings give the same list of numbers, and are counted together. */
#include "ludex/cube/turning.h"

#include "ludex/base/lexicon.h"
#include "ludex/base/memory.h"

static const double most_bytes = 1.5e8, most_steps = 5e9;

/* What a list costs beyond its numbers: its weight and slots, and the work of hashing it. */
enum { LIST_EXTRA_BYTES = 24, LIST_EXTRA_STEPS = 40 };

/* Lists of `width` numbers, each with how many layings give it. */
typedef struct {
    size_t width, capacity;
    Lexicon lists;
    int64_t *weights;
} Layer;

static void layer_free(Layer *layer) {
    lexicon_free(&layer->lists);
    free(layer->weights);
}

static bool fail_over_budget(Error *error) {
    return FAIL(error,
                "these cubes have too many solutions for their scrambles to be counted in %.0f MB "
                "and a reasonable time",
                most_bytes / 1e6);
}

static bool add_list(Layer *layer, const char *list, int64_t weight, Error *error) {
    const double bytes = layer->lists.count * (double)(layer->width + LIST_EXTRA_BYTES);
    if (bytes > most_bytes) return fail_over_budget(error);
    const int number = lexicon_add(&layer->lists, (Span){list, layer->width}, error);
    if (number < 0) return false;
    if (!grow(&layer->weights, &layer->capacity, (size_t)number + 1, sizeof(int64_t), error))
        return false;
    layer->weights[number] += weight;
    return true;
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
    if (before->lists.count * (double)(before->width + LIST_EXTRA_STEPS) * ROTATIONS > most_steps)
        return fail_over_budget(error);
    AUTO(free_pointer) char *list = allocate(after->width, 1, error);
    if (!list) return false;
    for (int lie = 0; lie < ROTATIONS; lie++) {
        if (cube == 0 && !rotation_leads_its_eight(&cube_rotations()[lie])) continue;
        uint8_t moves[ROTATIONS];
        for (int to = 0; to < ROTATIONS; to++) moves[to] = (uint8_t)moves_between(lie, to);
        for (int i = 0; i < before->lists.count; i++) {
            const char *so_far = lexicon_word(&before->lists, i).start;
            for (size_t ending = 0, merged = 0; ending < before->width; ending++) {
                const char total = (char)(so_far[ending] + moves[endings[ending].rotation[cube]]);
                merged += ending > 0 && endings[ending].moves;
                if (endings[ending].moves || total < list[merged]) list[merged] = total;
            }
            if (!add_list(after, list, before->weights[i], error)) return false;
        }
        if (!context_continue(context, error)) return false;
    }
    return true;
}

bool count_scrambles(Context *context, int size, Turning *solutions, size_t count,
                     int64_t scrambles[MAX_MOVES + 1], Error *error) {
    qsort(solutions, count, sizeof(Turning), compare_endings);
    AUTO(layer_free) Layer layer = {.width = count};
    AUTO(free_pointer) char *no_moves = allocate(count, 1, error);
    /* The weight is 8 because the first cube tries only one lie in eight. */
    if (!no_moves || !add_list(&layer, no_moves, 8, error)) return false;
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
    for (int i = 0; i < layer.lists.count; i++)
        scrambles[(int)*lexicon_word(&layer.lists, i).start] += layer.weights[i];
    return true;
}
