#include "ludex/horse/fees.h"

#include "ludex/base/number_parse.h"

const Option fees_option = {
    .name = "fees",
    .kind = OPTION_TEXT,
    .value = "F,F...",
    .help =
        "the chips that the first horse scratched costs, the second and so on; otherwise 1,2,3..."};

bool fees_read(const Arguments *arguments, const Rules *rules, double fees[MAX_HORSES],
               Error *error) {
    const double most = 1e9;
    const char *typed = option_text(arguments, &fees_option);
    for (int i = 0; i < MAX_HORSES; i++) fees[i] = i + 1;
    if (!typed) return true;
    int count = 0;
    for (Span rest = span_of(typed), word; span_next(&rest, ", []", &word); count++) {
        double fee = 0;
        if (!real_parse(word.start, word.length, '.', &fee) || fee < 0 || fee > most)
            return FAIL(error, "--fees takes numbers from 0 to 1,000,000,000, not '%.*s'",
                        SPAN_SHOWN(word));
        if (count < MAX_HORSES) fees[count] = fee;
    }
    return count == rules->scratches ||
           FAIL(error, "--fees has %d fee%s, but --scratches is %d; give one for each", count,
                plural(count), rules->scratches);
}
