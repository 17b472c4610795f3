/* TWINE's vector kernels on AVX2. */
#include "impl/vector/avx2.h"

#include "impl/twine/permute.h"
#include "impl/twine/sliced.h"

const struct block_kernel twine_avx2 = {
    .name = "avx2",
    .needs = CPU_AVX2,
    .constant_time = true,
    .batch = SLICED_BLOCKS,
    .cycles = 300,
    .stack = 1024,
    .prepare = prepare_tables,
    .encrypt = sliced_encrypt,
    .decrypt = sliced_decrypt,
    .ctr = sliced_ctr,
};

const struct block_kernel twine_avx2_short = {
    .name = "avx2-short",
    .needs = CPU_AVX2,
    .constant_time = true,
    .batch = PERMUTE_BLOCKS,
    .cycles = 120,
    .stack = 256,
    .encrypt = permute_encrypt,
    .decrypt = permute_decrypt,
};
