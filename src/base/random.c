#include "ludex/base/random.h"

Random random_start(uint64_t seed, uint64_t stream) {
    return (Random){scramble_bits(scramble_bits(seed + 1) + stream)};
}

int random_below(Random *random, int limit) {
    const uint32_t range = (uint32_t)limit;
    for (;;) {
        const uint64_t product = (random_bits(random) >> 32) * range;
        const uint32_t low = (uint32_t)product;
        /* Dropping 2^32 mod range of the draws leaves equally many for each result. */
        if (low >= range || low >= -range % range) return (int)(product >> 32);
    }
}

void random_order(Random *random, int *order, int count) {
    for (int i = 0; i < count; i++) {
        const int other = random_below(random, i + 1);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}
