/* The MDS product of planes.h by doublings, for CPUs without GFNI. */
#pragma once

#include "impl/twofish/planes.h"

/* What each byte's top bit becomes in a doubling, modulo the field's x^8 + x^6 + x^5 + x^3 + 1. */
ALWAYS_INLINE vec overflow_of(vec y)
{
    return vec_top_bits(y) & 0x69;
}

ALWAYS_INLINE vec times_x(vec y)
{
    return (y + y) ^ overflow_of(y);
}

ALWAYS_INLINE struct mds_multiples mds_multiples(vec y)
{
    const vec by_x = times_x(y), by_01 = times_x(by_x), by_5b = by_01 ^ y;
    return (struct mds_multiples){by_01, by_5b, by_5b ^ by_x};
}

/*
 * Every row has (x^2 + 1) times the sum, less the plane under its 01, plus x times its EFs. The
 * common term is the last to be ready, so each row takes it last: a lone set waits for this chain.
 */
ALWAYS_INLINE void mds_planes(vec product[4], const vec y[4])
{
    const vec middle = y[1] ^ y[2], sum = vec_opaque(middle ^ y[0]) ^ y[3];
    const vec sum_by_x = times_x(sum), shifted = vec_opaque((sum_by_x + sum_by_x) ^ sum);
    const vec common = vec_opaque(shifted ^ overflow_of(sum_by_x)), middle_by_x = times_x(middle);
    product[0] = common ^ vec_opaque(y[0] ^ times_x(y[1]));
    product[1] = common ^ vec_opaque(y[3] ^ middle_by_x);
    product[2] = common ^ vec_opaque(y[2] ^ middle_by_x ^ sum_by_x);
    product[3] = common ^ vec_opaque(y[1] ^ times_x(y[0] ^ y[2]));
}
