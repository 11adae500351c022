/* Seeded random numbers (SplitMix64), so that a seed means the same on every machine. */
#ifndef LUDEX_BASE_RANDOM_H
#define LUDEX_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* A bijection in which every bit of the result depends on every bit of the value. */
static inline uint64_t scramble_bits(uint64_t value) {
    value = (value ^ value >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ value >> 27) * UINT64_C(0x94D049BB133111EB);
    return value ^ value >> 31;
}

static inline uint64_t random_bits(Random *random) {
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    return scramble_bits(random->state);
}

/* Work split into tasks gives each its own stream, so the result does not depend on threads. */
Random random_start(uint64_t seed, uint64_t stream);

/* From 0 to limit - 1, each equally likely. */
int random_below(Random *random, int limit);

/* Fills `order` with 0 to count - 1 in random order. */
void random_order(Random *random, int *order, int count);

#endif
