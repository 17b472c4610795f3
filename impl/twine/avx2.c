/* TWINE's vector kernels on AVX2. */
#include "impl/vector/avx2.h"

#include "impl/twine/keyed_sboxes.h"
#include "impl/twine/permute.h"

const struct block_kernel twine_avx2 = {SLICED_KERNEL("avx2", CPU_AVX2, 250)};
const struct block_kernel twine_avx2_short = PERMUTE_KERNEL("avx2-short", CPU_AVX2, 90, NULL);
