/* The numbers along an axis. */
#ifndef LUDEX_DRAW_SCALE_H
#define LUDEX_DRAW_SCALE_H

typedef struct {
    double least, most, step;
} Scale;

/* Round ends, with about so many steps of 1, 2 or 5 times a power of ten. */
Scale scale_for(double least, double most, int steps);

/* The same in steps of at least 1. */
Scale scale_for_whole(double least, double most, int steps);

int scale_steps(Scale scale);

/* The value after so many steps, which is exactly 0 where it should be. */
double scale_tick(Scale scale, int steps);

static inline double place_on(Scale scale, double value, double from, double to) {
    return from + (to - from) * (value - scale.least) / (scale.most - scale.least);
}

#endif
