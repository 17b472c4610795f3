/* Threefish across the lanes of AVX2. */
#include "impl/vector/avx2.h"

#include "impl/threefish/lanes_cipher.h"

#define KERNEL(words, batch_cycles)                                                                \
    {                                                                                              \
        .name = "avx2", .needs = CPU_AVX2, .constant_time = true, .batch = BATCH_BLOCKS(words),    \
        .cycles = (batch_cycles), .stack = 2560, .encrypt = lanes_encrypt,                         \
        .decrypt = lanes_decrypt, .ctr = lanes_ctr                                                 \
    }

const struct block_kernel threefish_avx2[3] = {KERNEL(4, 450), KERNEL(8, 450), KERNEL(16, 1000)};
