#include "ludex/horse/options.h"

#include "ludex/horse/entry.h"
#include "ludex/horse/sweep.h"

const Option sweep_steps_option = {
    .name = "max-steps",
    .kind = OPTION_INTEGER,
    .value = "N",
    .preset = "17",
    .least = 1,
    .most = MAX_STEPS,
    .help = "the longest lane, in steps to win",
};

const Option sweeps_option = {
    .name = "scratches",
    .kind = OPTION_LIST,
    .value = "K,K...",
    .preset = "0,4",
    .most = HORSES - 1,
    .help = "rate every board for each of these numbers of scratched horses",
};

Sweeps sweeps_chosen(const Arguments *arguments) {
    Sweeps sweeps = {.max_steps = (int)option_integer(arguments, &sweep_steps_option)};
    for (uint64_t left = option_list(arguments, &sweeps_option); left; left &= left - 1)
        sweeps.rules[sweeps.count++] =
            (Rules){.dice = dice_of(2, 6),
                    .scratches = __builtin_ctzll(left),
                    .scratch_by = (ScratchBy)option_choice(arguments, &scratch_by_option)};
    return sweeps;
}
