/* Threefish across the lanes of AVX-512. */
#include "impl/vector/avx512.h"

#include "impl/threefish/lanes_cipher.h"

const struct block_kernel threefish_avx512[3] = {
    LANES_KERNEL("avx512", CPU_AVX512, 4, 1200),
    LANES_KERNEL("avx512", CPU_AVX512, 8, 1200),
    LANES_KERNEL("avx512", CPU_AVX512, 16, 1350),
};
