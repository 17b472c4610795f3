/* TWINE's vector kernels on NEON. */
#include "impl/vector/neon.h"

#include "impl/twine/keyed_sboxes.h"
#include "impl/twine/permute.h"
#include "impl/twine/vector_key.h"

const struct block_keying twine_neon_keying = VECTOR_KEYING(CPU_NEON);
const struct block_kernel twine_neon = {SLICED_KERNEL("neon", CPU_NEON, 260)};
const struct block_kernel twine_neon_serial =
    PERMUTE_KERNEL("neon-serial", CPU_NEON, 90, permute_chain);
