/* The search chooses cubes to leave out, and keeps for each puzzle a mask of the ways in which it
 * can still be built. A choice fits if it leaves no mask empty.
 *
 * The symmetries split the cubes into orbits, and each level of the search chooses within one.
 * Of the choices that the remaining symmetries take to each other, only the least is tried.
 * A later orbit can lose no more than its largest choice that still fits by itself, so a branch
 * ends when those together are too few. Each orbit's choices are listed largest first, and one that
 * does not fit never will further down, so that bound is a place in the list that only advances. */
#include "ludex/cube/kit.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"

enum { MAX_ORBITS = 16, MAX_ORBIT = 16, BLOCK = 16 };

/* The masks of a few puzzles, which the compiler can work on at once. */
typedef struct {
    uint32_t ways[BLOCK];
} Block;

typedef struct {
    uint64_t cubes;
    int size;
} Choice;

typedef struct {
    Choice *choices; /* those that fit by themselves, largest first; the last is empty */
    size_t count;
} Orbit;

typedef struct {
    Context *context;
    const KitProblem *problem;
    int wanted; /* how many cubes must be left out */
    size_t blocks;
    Block *spared; /* [block * KIT_BITS + cube]: the ways that do without the cube */
    Orbit orbits[MAX_ORBITS];
    int levels;
    KitCount *counts; /* for each task, which is a choice in the first orbit */
} Search;

typedef struct {
    int level;
    Choice left_out;
    uint64_t symmetries;      /* a bit for each that keeps the choices so far */
    size_t first[MAX_ORBITS]; /* in each orbit, no choice before this fits */
    Block *open;              /* its masks; those of the levels below follow them */
} Node;

typedef struct {
    const Search *search;
    size_t tightest; /* the block that last refused a choice, and is likeliest to refuse the next */
    KitCount count;
} Task;

static Block block_without(const Search *search, const Block *open, size_t block, uint64_t cubes) {
    Block left = open[block];
    for (; cubes; cubes &= cubes - 1) {
        const Block *spared = &search->spared[block * KIT_BITS + (size_t)__builtin_ctzll(cubes)];
        for (int i = 0; i < BLOCK; i++) left.ways[i] &= spared->ways[i];
    }
    return left;
}

static bool fits(Task *task, const Block *open, uint64_t cubes) {
    const size_t blocks = task->search->blocks;
    for (size_t tried = 0; tried < blocks; tried++) {
        const Block left = block_without(task->search, open, task->tightest, cubes);
        int lost = 0;
        for (int i = 0; i < BLOCK; i++) lost += left.ways[i] == 0;
        if (lost) return false;
        if (++task->tightest == blocks) task->tightest = 0;
    }
    return true;
}

/* Of these symmetries, those that keep the cubes; 0 if one makes them less. */
static uint64_t symmetries_keeping(const KitProblem *problem, uint64_t symmetries, uint64_t cubes) {
    uint64_t keeping = 0;
    for (; symmetries; symmetries &= symmetries - 1) {
        const int symmetry = __builtin_ctzll(symmetries);
        uint64_t image = 0;
        for (uint64_t left = cubes; left; left &= left - 1)
            image |= UINT64_C(1) << problem->image[symmetry][__builtin_ctzll(left)];
        if (image < cubes) return 0;
        if (image == cubes) keeping |= UINT64_C(1) << symmetry;
    }
    return keeping;
}

/* How many more cubes than are wanted the node may yet leave out, by its places in the lists. */
static int slack_of(const Search *search, const Node *node) {
    int slack = node->left_out.size - search->wanted;
    for (int level = node->level; level < search->levels; level++)
        slack += search->orbits[level].choices[node->first[level]].size;
    return slack;
}

/* Moves each place on to a choice that fits. False as soon as too few cubes can be left out. */
static bool tighten(Task *task, Node *node) {
    const Search *search = task->search;
    int slack = slack_of(search, node);
    for (int level = node->level; level < search->levels; level++) {
        const Choice *choices = search->orbits[level].choices;
        size_t *first = &node->first[level];
        for (; slack >= 0 && !fits(task, node->open, choices[*first].cubes); ++*first)
            slack -= choices[*first].size - choices[*first + 1].size;
    }
    return slack >= 0;
}

static void add_count(KitCount *sum, KitCount more) {
    if (sum->kits == 0) sum->example = more.example;
    sum->kits += more.kits;
    sum->classes += more.classes;
    sum->nodes += more.nodes;
}

static void count_class(Task *task, const Node *node) {
    const KitProblem *problem = task->search->problem;
    const uint64_t kit = first_bits(problem->bits) & ~node->left_out.cubes;
    const int kits = problem->symmetries / __builtin_popcountll(node->symmetries);
    add_count(&task->count, (KitCount){.kits = kits, .classes = 1, .example = kit});
}

/* Searches all that follows from one choice in the parent's orbit. */
static bool try_choice(Task *task, const Node *parent, Choice choice, Error *error) {
    const Search *search = task->search;
    if (!fits(task, parent->open, choice.cubes)) return true;
    Node node = *parent;
    node.symmetries = symmetries_keeping(search->problem, parent->symmetries, choice.cubes);
    if (!node.symmetries) return true;
    node.level++;
    node.left_out.cubes |= choice.cubes;
    node.left_out.size += choice.size;
    node.open += search->blocks;
    for (size_t block = 0; block < search->blocks; block++)
        node.open[block] = block_without(search, parent->open, block, choice.cubes);
    task->count.nodes++;
    if (!tighten(task, &node)) return true;
    if (node.level == search->levels) {
        count_class(task, &node);
        return true;
    }
    const Orbit *orbit = &search->orbits[node.level];
    const size_t first = node.first[node.level];
    const int least = orbit->choices[first].size - slack_of(search, &node);
    for (size_t i = first; i < orbit->count && orbit->choices[i].size >= least; i++)
        if (!try_choice(task, &node, orbit->choices[i], error)) return false;
    return context_continue(search->context, error);
}

/* Masks with every way open, and room after them for each level's. */
static Block *new_masks(const Search *search, Error *error) {
    Block *masks = allocate((size_t)(search->levels + 1) * search->blocks, sizeof(Block), error);
    if (masks) memset(masks, 0xff, search->blocks * sizeof(Block));
    return masks;
}

static bool run_task(void *state, size_t number, Error *error) {
    const Search *search = state;
    Task task = {.search = search};
    AUTO(free_pointer) Block *masks = new_masks(search, error);
    const Node root = {.symmetries = first_bits(search->problem->symmetries), .open = masks};
    if (!masks || !try_choice(&task, &root, search->orbits[0].choices[number], error)) return false;
    search->counts[number] = task.count;
    return true;
}

/* The last block is filled up with the first puzzles again. */
static bool list_spared(Search *search, Error *error) {
    const KitProblem *problem = search->problem;
    search->blocks = (problem->count + BLOCK - 1) / BLOCK;
    search->spared = allocate(search->blocks * KIT_BITS, sizeof(Block), error);
    if (!search->spared) return false;
    for (size_t i = 0; i < search->blocks * BLOCK; i++) {
        const uint64_t *ways = problem->puzzles[i % problem->count].ways;
        Block *spared = &search->spared[i / BLOCK * KIT_BITS];
        for (int cube = 0; cube < problem->bits; cube++)
            for (int way = 0; way < KIT_WAYS; way++)
                if (!(ways[way] >> cube & 1)) spared[cube].ways[i % BLOCK] |= 1U << way;
    }
    return true;
}

static bool add_orbit(Search *search, uint64_t cubes, Error *error) {
    const int size = __builtin_popcountll(cubes);
    if (search->levels == MAX_ORBITS || size > MAX_ORBIT)
        return FAIL(error, "internal fault: the orbits are too many or too large");
    Orbit *orbit = &search->orbits[search->levels++];
    orbit->choices = allocate((size_t)1 << size, sizeof(Choice), error);
    AUTO(free_pointer) Block *open = new_masks(search, error);
    if (!orbit->choices || !open) return false;
    Task task = {.search = search};
    for (int chosen = size; chosen > 0; chosen--)
        for (uint64_t some = cubes; some; some = (some - 1) & cubes)
            if (__builtin_popcountll(some) == chosen && fits(&task, open, some))
                orbit->choices[orbit->count++] = (Choice){some, chosen};
    orbit->choices[orbit->count++] = (Choice){0, 0};
    return true;
}

static bool list_orbits(Search *search, Error *error) {
    const KitProblem *problem = search->problem;
    uint64_t seen = 0;
    for (int cube = 0; cube < problem->bits; cube++) {
        if (seen >> cube & 1) continue;
        uint64_t cubes = 0;
        for (int i = 0; i < problem->symmetries; i++)
            cubes |= UINT64_C(1) << problem->image[i][cube];
        if (!add_orbit(search, cubes, error)) return false;
        seen |= cubes;
    }
    return true;
}

static void search_free(Search *search) {
    for (int level = 0; level < search->levels; level++) free(search->orbits[level].choices);
    free(search->counts);
    free(search->spared);
}

bool count_kits(Context *context, const KitProblem *problem, int most, KitCount *count,
                Error *error) {
    AUTO(search_free) Search search = {context, problem, .wanted = problem->bits - most};
    if (!list_spared(&search, error) || !list_orbits(&search, error)) return false;
    const Job job = {.name = "trying every smaller kit",
                     .tasks = search.orbits[0].count,
                     .state = &search,
                     .work = run_task};
    search.counts = allocate(job.tasks, sizeof(KitCount), error);
    if (!search.counts || !job_run(context, &job, error)) return false;
    *count = (KitCount){0};
    for (size_t i = 0; i < job.tasks; i++) add_count(count, search.counts[i]);
    return true;
}
