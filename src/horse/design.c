/* Branch and bound over boxes of boards: a least and a greatest length for each pair of lanes.
 *
 * Lengthening a pair lowers its own chance, raises every other, and lengthens the race. So at the
 * box's shortest board a pair wins as little as it can at that length, and at the longest as much.
 * Bounds on some chances bound the unfairness, which is least when the others are level. If that
 * bound is already worse than the boards in hand, the length is ruled out, and the box shrinks.
 * Nothing that could be among the best is ever dropped, so the result is the true optimum. */
#include "ludex/horse/design.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/horse/race.h"

#include <math.h>

static const double margin = 1e-11; /* far above the error of a chance */

typedef struct {
    Context *context;
    const Brief *brief;
    const Dice *dice;
    const Race *race;
    int pairs;
    double cap; /* this round looks only for boards fairer than this */
    atomic_llong boards_left;
    pthread_mutex_t lock; /* guards `designs` */
    Designs *designs;
} Search;

typedef struct {
    int half[MAX_PAIRS];
    bool rated;
    Odds odds;
} Corner;

typedef struct {
    Corner shortest, longest;
} Box;

typedef struct {
    double least[MAX_PAIRS], most[MAX_PAIRS];
} Chances;

static int compare_designs(const Design *a, const Design *b) {
    if (a->score != b->score) return a->score < b->score ? -1 : 1;
    for (int pair = 0; pair < MAX_PAIRS; pair++)
        if (a->half[pair] != b->half[pair]) return a->half[pair] - b->half[pair];
    return 0;
}

/* Keeps the board if it is among the fairest so far. */
static void offer(Search *search, const Corner *board) {
    Design design = {
        .score = llround(unfairness(search->brief->measure, board->odds.win, search->dice->horses) /
                         TIE_WIDTH)};
    memcpy(design.half, board->half, sizeof design.half);
    Designs *designs = search->designs;
    pthread_mutex_lock(&search->lock);
    size_t place = designs->count;
    while (place > 0 && compare_designs(&design, &designs->best[place - 1]) < 0) place--;
    const bool known = place > 0 && compare_designs(&design, &designs->best[place - 1]) == 0;
    if (place < search->brief->top && !known) {
        designs->count += designs->count < search->brief->top;
        memmove(designs->best + place + 1, designs->best + place,
                (designs->count - place - 1) * sizeof design);
        designs->best[place] = design;
    }
    pthread_mutex_unlock(&search->lock);
}

/* A board is of interest only if it is no more unfair than this. */
static double unfairness_limit(Search *search) {
    const Designs *designs = search->designs;
    pthread_mutex_lock(&search->lock);
    const double last = designs->count == search->brief->top
                            ? (double)designs->best[designs->count - 1].score * TIE_WIDTH
                            : INFINITY;
    pthread_mutex_unlock(&search->lock);
    return fmin(last, search->cap);
}

static bool rate(Search *search, Corner *corner, Error *error) {
    if (corner->rated) return true;
    const Board board = board_from_half(search->dice, corner->half);
    corner->rated = true;
    search->boards_left--;
    return context_continue(search->context, error) &&
           race_odds(search->race, &board, &corner->odds, error);
}

/* The sum of the chances if each is as near to `level` as its bounds allow. */
static inline double sum_at_level(const Search *search, const Chances *chances, double level) {
    double sum = 0;
    for (int pair = 0; pair < search->pairs; pair++) {
        double win = level;
        if (level < chances->least[pair]) win = chances->least[pair];
        else if (level > chances->most[pair]) win = chances->most[pair];
        sum += pair_size(search->dice, pair) * win;
    }
    return sum;
}

/* The fairest chances within the bounds are all as near as they can be to one level: that at which
 * they sum to 1. The sum is linear between the bounds, so the two nearest bounds give the level. */
static double least_unfairness(const Search *search, const Chances *chances) {
    const Dice *dice = search->dice;
    double win[MAX_HORSES];
    double low = 0, low_sum = sum_at_level(search, chances, low);
    double high = 1, high_sum = sum_at_level(search, chances, high);
    for (int end = 0; end < 2 * search->pairs; end++) {
        const double tried = (end % 2 ? chances->most : chances->least)[end / 2];
        if (tried <= low || tried >= high) continue;
        const double sum = sum_at_level(search, chances, tried);
        if (sum <= 1) {
            low = tried;
            low_sum = sum;
        } else {
            high = tried;
            high_sum = sum;
        }
    }
    const double level =
        high_sum > low_sum ? low + (high - low) * (1 - low_sum) / (high_sum - low_sum) : low;
    for (int lane = 0; lane < dice->horses; lane++) {
        const int pair = lane_pair(dice, lane);
        win[lane] = fmin(fmax(level, chances->least[pair]), chances->most[pair]);
    }
    return unfairness(search->brief->measure, win, dice->horses);
}

static void set_length(Corner *corner, int pair, int steps) {
    corner->rated &= corner->half[pair] == steps;
    corner->half[pair] = steps;
}

static int total_of(const Search *search, const int *half) {
    const Board board = board_from_half(search->dice, half);
    return board_total_steps(search->dice, &board);
}

/* Lanes never shorten, and their total is limited. False if that leaves the box empty. */
static bool tighten(const Search *search, Box *box) {
    for (int pair = 1; pair < search->pairs; pair++)
        if (box->shortest.half[pair] < box->shortest.half[pair - 1])
            set_length(&box->shortest, pair, box->shortest.half[pair - 1]);
    const int spare = search->brief->max_total_steps - total_of(search, box->shortest.half);
    if (spare < 0) return false;
    int inner = MAX_STEPS; /* the longest that the next pair inwards can be */
    for (int pair = search->pairs - 1; pair >= 0; pair--) {
        const int affordable = box->shortest.half[pair] + spare / pair_size(search->dice, pair);
        const int most = inner < affordable ? inner : affordable;
        if (box->longest.half[pair] > most) set_length(&box->longest, pair, most);
        if (box->longest.half[pair] < box->shortest.half[pair]) return false;
        inner = box->longest.half[pair];
    }
    return true;
}

/* Rules out lengths at the box's ends. False if the whole box is ruled out. */
static bool shave(Search *search, Box *box) {
    const double limit = unfairness_limit(search) + margin;
    const Odds *shortest = &box->shortest.odds, *longest = &box->longest.odds;
    Chances chances = {{0}, {0}};
    for (int pair = 0; pair < search->pairs; pair++) {
        const bool settled = box->shortest.half[pair] == box->longest.half[pair];
        chances.least[pair] = settled ? shortest->win[pair] : 0;
        chances.most[pair] = settled ? fmax(longest->win[pair], shortest->win[pair]) : 1;
    }
    if (least_unfairness(search, &chances) > limit) return false;
    for (int pair = 0; pair < search->pairs; pair++) {
        if (box->shortest.half[pair] == box->longest.half[pair]) continue;
        chances.least[pair] = shortest->win[pair];
        if (least_unfairness(search, &chances) > limit)
            set_length(&box->shortest, pair, box->shortest.half[pair] + 1);
        chances.least[pair] = 0;
        chances.most[pair] = longest->win[pair];
        if (least_unfairness(search, &chances) > limit)
            set_length(&box->longest, pair, box->longest.half[pair] - 1);
        chances.most[pair] = 1;
    }
    return true;
}

static bool is_too_slow(const Search *search, const Corner *board) {
    return board->odds.expected_rolls > search->brief->max_rolls * (1 + TIE_WIDTH);
}

/* Shaves the box until it stops shrinking, and then halves its outermost open pair. */
static bool explore(Search *search, Box box, Error *error) {
    while (search->boards_left > 0 && tighten(search, &box)) {
        if (!rate(search, &box.shortest, error)) return false;
        if (is_too_slow(search, &box.shortest)) break;
        int open = 0;
        while (open < search->pairs && box.shortest.half[open] == box.longest.half[open]) open++;
        if (open == search->pairs) {
            offer(search, &box.shortest);
            break;
        }
        if (!rate(search, &box.longest, error)) return false;
        if (!shave(search, &box)) break;
        if (!box.shortest.rated || !box.longest.rated) continue;
        Box lower = box;
        const int middle = (box.shortest.half[open] + box.longest.half[open]) / 2;
        set_length(&lower.longest, open, middle);
        set_length(&box.shortest, open, middle + 1);
        if (!explore(search, lower, error)) return false;
    }
    return true;
}

/* A task is a length for the outermost lanes. */
static bool explore_part(void *state, size_t task, Error *error) {
    Search *search = state;
    Box box = {0};
    for (int pair = 0; pair < search->pairs; pair++) {
        box.shortest.half[pair] = (int)task + 1;
        box.longest.half[pair] = pair == 0 ? (int)task + 1 : search->brief->max_steps;
    }
    return explore(search, box, error);
}

/* Some good boards to start from: the favourite's lane is lengthened, again and again. */
static bool walk_greedily(Search *search, Error *error) {
    Corner board = {0};
    for (int pair = 0; pair < search->pairs; pair++) board.half[pair] = 1;
    while (board.half[search->pairs - 1] <= search->brief->max_steps &&
           total_of(search, board.half) <= search->brief->max_total_steps) {
        if (!rate(search, &board, error)) return false;
        if (is_too_slow(search, &board)) break;
        offer(search, &board);
        int favourite = 0;
        for (int pair = 1; pair < search->pairs; pair++)
            if (board.odds.win[pair] >= board.odds.win[favourite]) favourite = pair;
        while (favourite + 1 < search->pairs && board.half[favourite + 1] == board.half[favourite])
            favourite++;
        set_length(&board, favourite, board.half[favourite] + 1);
    }
    return true;
}

/* A tight cap rules boxes out soonest, so it is loosened only until enough boards lie under it. */
static bool search_in_rounds(Search *search, Error *error) {
    static const double worst = 4; /* no measure of 23 chances comes to this */
    const Job job = {.name = "searching for fair boards",
                     .tasks = (size_t)search->brief->max_steps,
                     .state = search,
                     .work = explore_part};
    search->cap = fmax(1e-6, (double)search->designs->best[0].score * TIE_WIDTH);
    do {
        search->cap *= search->brief->measure == MEASURE_KL ? 4 : 2;
        if (!job_run(search->context, &job, error)) return false;
    } while (search->boards_left > 0 && search->cap < worst &&
             unfairness_limit(search) >= search->cap);
    return true;
}

bool design_boards(Context *context, const Brief *brief, Designs *designs, Error *error) {
    const Dice *dice = &brief->rules.dice;
    *designs = (Designs){.best = allocate(brief->top, sizeof(Design), error), .complete = true};
    if (!designs->best) return false;
    if (brief->max_steps == 0) return true;
    Board longest = {{0}};
    for (int lane = 0; lane < dice->horses; lane++) longest.steps[lane] = brief->max_steps;
    AUTO(race_free) Race race = {0};
    if (!race_init(&race, &brief->rules, &longest, error)) return false;
    /* Besides the tree, a board costs about as much for each lane as eight nodes do. */
    const size_t cost = (race.tree.count + 8 * (size_t)dice->horses) * race.quadrature.count;
    Search search = {.context = context,
                     .brief = brief,
                     .dice = dice,
                     .race = &race,
                     .pairs = dice_pairs(dice),
                     .boards_left = llround(brief->budget / (double)cost),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .designs = designs};
    if (!walk_greedily(&search, error)) return false;
    if (designs->count == 0) return true;
    if (!search_in_rounds(&search, error)) return false;
    designs->complete = search.boards_left > 0;
    return true;
}

void designs_free(Designs *designs) { free(designs->best); }
