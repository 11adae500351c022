#include "ludex/draw/plan_length.h"

#include "ludex/base/number_parse.h"

bool option_length(const Arguments *arguments, const Option *option, double least, double most,
                   double *length, Error *error) {
    const char *typed = option_text(arguments, option);
    const size_t wholes = strspn(typed, "0123456789"); /* the 23 of 23 1/2in */
    const bool mixed = wholes > 0 && typed[wholes] == ' ' && strchr(typed, '/');
    const char *text = typed + (mixed ? wholes + 1 : 0);
    const size_t above = strspn(text, "0123456789."),
                 below = text[above] == '/' ? strspn(text + above + 1, "0123456789") : 0;
    const char *unit = text + above + (below ? below + 1 : 0);
    unit += strspn(unit, " ");
    const double scale = same_name(unit, "mm")      ? 1
                         : same_name(unit, "cm")    ? 10
                         : is_one_of(unit, "in \"") ? 25.4
                                                    : 0;
    double divisor = 1, whole = 0;
    if (mixed) real_parse(typed, wholes, '.', &whole);
    if (scale == 0 || !real_parse(text, above, '.', length) ||
        (below && !real_parse(text + above + 1, below, '.', &divisor)))
        return FAIL(error,
                    "--%s takes a length with its unit, such as 15mm, 0.6in or 5/8in, not '%.40s'",
                    option->name, typed);
    *length = (whole + *length / divisor) * scale;
    return (*length >= least && *length <= most) ||
           FAIL(error, "--%s takes %gmm to %gmm, not %.40s", option->name, least, most, typed);
}
