/* Skein-512 across the lanes of AVX2, with a fifth block in the general registers. */
#include "impl/vector/avx2.h"

#define SCALAR_LANE
#include "impl/skein/lanes.h"

const struct skein_lanes_kernel skein_avx2_five[SKEIN_SIZES] = {
    [1] = LANES_KERNEL("avx2-five", WIDE_AVX2, 8, 2),
};
