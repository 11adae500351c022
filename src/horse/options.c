/* The options of `generate horse`. */
#include "ludex/horse/sweep.h"

const Option sweep_steps_option = {
    .name = "max-steps",
    .label = "Longest lane",
    .kind = OPTION_INTEGER,
    .value = "N",
    .preset = "17",
    .least = 1,
    .most = MAX_STEPS,
    .help = "the longest lane, in steps to win",
};

const Option sweeps_option = {
    .name = "scratches",
    .label = "Horses scratched",
    .kind = OPTION_LIST,
    .value = "K,K...",
    .preset = "0,4",
    .most = HORSES - 1,
    .help = "rate every board for each of these numbers of scratched horses",
};

const Option sweep_rules_option = {
    .name = "scratch-by",
    .label = "Scratched by",
    .kind = OPTION_CHOICES,
    .value = SCRATCH_BY_NAMES,
    .preset = "dice",
    .help = "scratch the first totals rolled, or draw cards; dice,cards keeps both",
};

Sweeps sweeps_chosen(const Arguments *arguments) {
    const uint64_t ways = option_list(arguments, &sweep_rules_option);
    Sweeps sweeps = {.max_steps = (int)option_integer(arguments, &sweep_steps_option),
                     .both_ways = __builtin_popcountll(ways) == 2};
    for (uint64_t left = option_list(arguments, &sweeps_option); left; left &= left - 1)
        for (ScratchBy way = SCRATCH_BY_DICE; way <= SCRATCH_BY_CARDS; way++)
            if (ways >> way & 1)
                sweeps.rules[sweeps.count++] = (Rules){
                    .dice = dice_of(2, 6), .scratches = __builtin_ctzll(left), .scratch_by = way};
    return sweeps;
}
