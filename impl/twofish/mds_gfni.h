/* The MDS product with GFNI, for planes.h. */
#pragma once

#include "impl/twofish/planes.h"

/* GFNI's own field is AES's, but a constant factor in any field is an 8-by-8 bit matrix. */
static const uint64_t OVER_X2 = 0x0409122143820102, X = 0x800102840890a040,
                      X2_PLUS_1 = 0x4182054a94689020, X2_PLUS_X_PLUS_1 = 0xc18307ce9cf83060;

/* The matrix stays in a register, so that no compiler folds its broadcast into a memory operand. */
ALWAYS_INLINE vec times_matrix(vec y, uint64_t matrix)
{
    return vec_times_matrix(y, vec_opaque((vec)vec_repeat64(matrix)));
}

ALWAYS_INLINE struct mds_multiples mds_multiples(vec y)
{
    const vec by_5b = times_matrix(y, X2_PLUS_1);
    return (struct mds_multiples){by_5b ^ y, by_5b, times_matrix(y, X2_PLUS_X_PLUS_1)};
}

/* The terms of mds_doubling.h, where here each product is one instruction. */
ALWAYS_INLINE void mds_planes(vec product[4], const vec y[4])
{
    const vec middle = y[1] ^ y[2], outer = y[0] ^ y[3];
    const vec common = times_matrix(middle ^ outer, X2_PLUS_1);
    product[0] = common ^ y[0] ^ times_matrix(y[1], X);
    product[1] = common ^ y[3] ^ times_matrix(middle, X);
    product[2] = common ^ y[2] ^ times_matrix(outer, X);
    product[3] = common ^ y[1] ^ times_matrix(y[0] ^ y[2], X);
}
