#include "ludex/family/family.h"

void widen_option(const Option *option, int needed, Buffer *out) {
    const Arguments presets = {0};
    buffer_separate(out, " ");
    buffer_printf(out, "--%s ", option->name);
    if (option->kind != OPTION_LIST) {
        const int64_t preset = option_integer(&presets, option);
        buffer_add_integer(out, needed > preset ? needed : preset);
        return;
    }
    for (uint64_t left = option_list(&presets, option) | UINT64_C(1) << needed; left;
         left &= left - 1) {
        buffer_add_integer(out, __builtin_ctzll(left));
        if (left & (left - 1)) buffer_add_char(out, ',');
    }
}

void label_facts_free(LabelFacts *facts) {
    buffer_free(&facts->label);
    buffer_free(&facts->options);
    buffer_free(&facts->command);
}
