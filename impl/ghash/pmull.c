/* GHASH and POLYVAL on PMULL. */
#include "impl/vector/neon.h"

#include "impl/ghash/clmul.h"

const struct ghash_kernel ghash_pmull = {"pmull", CPU_NEON | CPU_PMULL, clmul_expand, clmul_ghash,
                                         clmul_polyval};
