/* TWINE's vector kernels on NEON. */
#include "impl/vector/neon.h"

#include "impl/twine/permute.h"
#include "impl/twine/sliced.h"
#include "impl/twine/vector_key.h"

const struct block_kernel twine_neon = {
    .name = "neon",
    .needs = CPU_NEON,
    .constant_time = true,
    .batch = SLICED_BLOCKS,
    .cycles = 300,
    .stack = 1024,
    .prepare = prepare_tables,
    .encrypt = sliced_encrypt,
    .decrypt = sliced_decrypt,
    .ctr = sliced_ctr,
};

const struct block_kernel twine_neon_serial = {
    .name = "neon-serial",
    .needs = CPU_NEON,
    .constant_time = true,
    .batch = PERMUTE_BLOCKS,
    .cycles = 90,
    .stack = 256,
    .key_stack = 1536,
    .set_key = vector_set_key,
    .encrypt = permute_encrypt,
    .decrypt = permute_decrypt,
    .chain_stack = 256,
    .chain = permute_chain,
};
