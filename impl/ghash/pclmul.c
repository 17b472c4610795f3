/* GHASH and POLYVAL on PCLMULQDQ. */
#include "impl/vector/ssse3.h"

#include "impl/ghash/clmul.h"

const struct ghash_kernel ghash_pclmul = {"pclmul", CPU_SSSE3 | CPU_PCLMUL, clmul_expand,
                                          clmul_ghash, clmul_polyval};
