/* GHASH and POLYVAL on 256-bit VPCLMULQDQ. */
#include "impl/vector/avx2.h"

#include "impl/ghash/clmul.h"

const struct ghash_kernel ghash_avx2 = {"avx2", CPU_AVX2 | CPU_VPCLMUL, clmul_expand, clmul_ghash,
                                        clmul_polyval};
