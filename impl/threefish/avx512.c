/* Threefish across the lanes of AVX-512. */
#include "impl/vector/avx512.h"

#include "impl/threefish/lanes_cipher.h"

#define KERNEL(words, batch_cycles)                                                                \
    {                                                                                              \
        .name = "avx512", .needs = CPU_AVX512, .constant_time = true,                              \
        .batch = BATCH_BLOCKS(words), .cycles = (batch_cycles), .stack = 4096,                     \
        .encrypt = lanes_encrypt, .decrypt = lanes_decrypt, .ctr = lanes_ctr                       \
    }

const struct block_kernel threefish_avx512[3] = {KERNEL(4, 750), KERNEL(8, 750), KERNEL(16, 800)};
