/* TWINE's vector kernels on SSSE3. */
#include "impl/vector/ssse3.h"

#include "impl/twine/permute.h"
#include "impl/twine/sliced.h"
#include "impl/twine/vector_key.h"

const struct block_kernel twine_ssse3 = {
    .name = "ssse3",
    .needs = CPU_SSSE3,
    .constant_time = true,
    .batch = SLICED_BLOCKS,
    .cycles = 300,
    .stack = 512,
    .prepare = prepare_tables,
    .encrypt = sliced_encrypt,
    .decrypt = sliced_decrypt,
    .ctr = sliced_ctr,
};

const struct block_kernel twine_ssse3_serial = {
    .name = "ssse3-serial",
    .needs = CPU_SSSE3,
    .constant_time = true,
    .batch = PERMUTE_BLOCKS,
    .cycles = 90,
    .stack = 256,
    .key_stack = 256,
    .set_key = vector_set_key,
    .encrypt = permute_encrypt,
    .decrypt = permute_decrypt,
    .chain_stack = 256,
    .chain = permute_chain,
};
