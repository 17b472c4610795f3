/* Threefish across the lanes of AVX2. */
#include "impl/vector/avx2.h"

#include "impl/threefish/lanes_cipher.h"

const struct block_kernel threefish_avx2[3] = {
    LANES_KERNEL("avx2", CPU_AVX2, 4, 580),
    LANES_KERNEL("avx2", CPU_AVX2, 8, 580),
    LANES_KERNEL("avx2", CPU_AVX2, 16, 1200),
};
