#include "ludex/draw/scale.h"

#include <math.h>

/* The step that cuts a length of 6 to 60 into about six. */
static double round_step(double length) {
    if (length > 35) return 10;
    if (length > 16) return 5;
    return length > 8 ? 2 : 1;
}

static Scale scale_in(double step, double least, double most) {
    const Scale scale = {floor(least / step) * step, ceil(most / step) * step, step};
    return scale.most > scale.least ? scale : (Scale){scale.least - step, scale.most + step, step};
}

Scale scale_for(double least, double most, int steps) {
    double spread = most - least;
    if (spread <= 1e-12 * fabs(most) + 1e-300) /* all one value */
        spread = fabs(most) > 1e-300 ? fabs(most) : 1;
    const double power = pow(10, floor(log10(spread / steps)));
    return scale_in(power * round_step(spread / power * 6 / steps), least, most);
}

Scale scale_for_whole(double least, double most, int steps) {
    return scale_in(fmax(1, scale_for(least, most, steps).step), least, most);
}

int scale_steps(Scale scale) { return (int)lround((scale.most - scale.least) / scale.step); }

double scale_tick(Scale scale, int steps) {
    return (round(scale.least / scale.step) + steps) * scale.step + 0.0;
}
