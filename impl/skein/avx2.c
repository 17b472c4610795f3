/* Skein's tree nodes and output blocks across the lanes of AVX2. */
#include "impl/vector/avx2.h"

#include "impl/skein/lanes.h"

const struct skein_lanes_kernel skein_avx2[SKEIN_SIZES] = {
    LANES_KERNEL("avx2", CPU_AVX2, 4, 3),
    LANES_KERNEL("avx2", CPU_AVX2, 8, 2),
    LANES_KERNEL("avx2", CPU_AVX2, 16, 2),
};
