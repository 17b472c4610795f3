/* TWINE's vector kernels on NEON. */
#include "impl/vector/neon.h"

#include "impl/twine/keyed_sboxes.h"
#include "impl/twine/permute.h"
#include "impl/twine/vector_key.h"

/* The cycles are the means of scripts/estimate for the Neoverse N1, V1 and V2. */
const struct block_keying twine_neon_keying = VECTOR_KEYING(CPU_NEON);
const struct block_kernel twine_neon = {SLICED_KERNEL("neon", CPU_NEON, 310)};
const struct block_kernel twine_neon_serial =
    PERMUTE_KERNEL("neon-serial", CPU_NEON, 100, permute_chain);
