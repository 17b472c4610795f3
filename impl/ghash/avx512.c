/* GHASH and POLYVAL on 512-bit VPCLMULQDQ. */
#include "impl/vector/avx512.h"

#include "impl/ghash/clmul.h"

const struct ghash_kernel ghash_avx512 = {"avx512", CPU_AVX512 | CPU_VPCLMUL, clmul_expand,
                                          clmul_ghash, clmul_polyval};
