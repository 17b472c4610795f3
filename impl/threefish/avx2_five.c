/* Threefish-512 across the lanes of AVX2, with a fifth block in the general registers. */
#include "impl/vector/avx2.h"

#define SCALAR_LANE
#include "impl/threefish/lanes_cipher.h"

const struct block_kernel threefish512_avx2_five = LANES_KERNEL("avx2-five", WIDE_AVX2, 8, 600);
