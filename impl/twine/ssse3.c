/* TWINE's vector kernels on SSSE3. */
#include "impl/vector/ssse3.h"

#include "impl/twine/keyed_sboxes.h"
#include "impl/twine/permute.h"
#include "impl/twine/vector_key.h"

const struct block_keying twine_ssse3_keying = VECTOR_KEYING(CPU_SSSE3);
/* Run in turn with the AVX2 kernel, both take two thirds longer on Zen 3. */
const struct block_kernel twine_ssse3 = {SLICED_KERNEL("ssse3", CPU_SSSE3, 260),
                                         .switch_cycles = 350};
const struct block_kernel twine_ssse3_serial =
    PERMUTE_KERNEL("ssse3-serial", CPU_SSSE3, 90, permute_chain);
