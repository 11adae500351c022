#include "ludex/sudoku/options.h"

#include "ludex/sudoku/invent.h"

const Option sample_size_option = {.name = "puzzles",
                                   .kind = OPTION_INTEGER,
                                   .value = "N",
                                   .preset = "2000",
                                   .least = 1,
                                   .most = MAX_NEW,
                                   .help = "how many puzzles the sample has"};

const Option sample_seed_option = {.name = "seed",
                                   .kind = OPTION_INTEGER,
                                   .value = "S",
                                   .preset = "1",
                                   .most = INT64_MAX,
                                   .help = "the same seed gives the same sample"};

int sample_quota(int size) {
    enum { MOST_PER_GRADE = 5 };
    const int share = (size - 1) / SEARCH; /* one puzzle is the worked example */
    return share < MOST_PER_GRADE ? share : MOST_PER_GRADE;
}
