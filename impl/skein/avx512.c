/* Skein's tree nodes and output blocks across the lanes of AVX-512. */
#include "impl/vector/avx512.h"

#include "impl/skein/lanes.h"

const struct skein_lanes_kernel skein_avx512[SKEIN_SIZES] = {
    LANES_KERNEL("avx512", CPU_AVX512, 4, 5),
    LANES_KERNEL("avx512", CPU_AVX512, 8, 3),
    LANES_KERNEL("avx512", CPU_AVX512, 16, 2),
};
