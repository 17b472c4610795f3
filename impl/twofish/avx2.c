/* Twofish's vector kernels on AVX2. */
#include "impl/vector/avx2.h"

#define STEPS 2
#define SKEW_SETS true

#include "impl/twofish/few_blocks.h"
#include "impl/twofish/mds_doubling.h"
#include "impl/twofish/q_nibbles.h"
#include "impl/twofish/sliced.h"
#include "impl/twofish/vector_serial.h"

const struct block_keying twofish_avx2_keying = VECTOR_KEYING(CPU_AVX2, LARGE_STACK);
/* Between two classes, because a 512-byte sector feels each KiB that is wiped. */
const struct block_kernel twofish_avx2 =
    SLICED_KERNEL(whole, "avx2", CPU_AVX2, 2300, MEDIUM_STACK + 1024);
const struct block_kernel twofish_avx2_half =
    SLICED_KERNEL(half, "avx2-half", CPU_AVX2, 1330, MEDIUM_STACK);
const struct block_kernel twofish_avx2_eight =
    FEW_BLOCKS_KERNEL(eight, 8, "avx2-eight", CPU_AVX2, 1030);
const struct block_kernel twofish_avx2_four =
    FEW_BLOCKS_KERNEL(four, 4, "avx2-four", CPU_AVX2, 880);
const struct block_kernel twofish_avx2_serial = SERIAL_KERNEL("avx2-serial", CPU_AVX2, 740);
