/* TWINE's vector kernels on AVX-512. */
#include "impl/vector/avx512.h"

#include "impl/twine/permute.h"
#include "impl/twine/sliced.h"

const struct block_kernel twine_avx512 = {
    .name = "avx512",
    .needs = CPU_AVX512,
    .constant_time = true,
    .batch = SLICED_BLOCKS,
    .cycles = 300,
    .stack = 1536,
    .prepare = prepare_tables,
    .encrypt = sliced_encrypt,
    .decrypt = sliced_decrypt,
    .ctr = sliced_ctr,
};

const struct block_kernel twine_avx512_short = {
    .name = "avx512-short",
    .needs = CPU_AVX512,
    .constant_time = true,
    .batch = PERMUTE_BLOCKS,
    .cycles = 120,
    .stack = 256,
    .encrypt = permute_encrypt,
    .decrypt = permute_decrypt,
};
