/* The primitives of generic.h on little-endian AArch64. */
#pragma once

#include <arm_neon.h>

#define VEC_BYTES 16
#define VEC_REGISTERS 32
#include "impl/vector/generic.h"

ALWAYS_INLINE vec vec_broadcast(const void *lane)
{
    return vec_load(lane);
}

ALWAYS_INLINE vec vec_shuffle(vec table, vec indices)
{
    return (vec)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b, int width)
{
    return width == 1   ? (vec)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b)
           : width == 4 ? (vec)vzip1q_u32((uint32x4_t)a, (uint32x4_t)b)
                        : (vec)vzip1q_u64((uint64x2_t)a, (uint64x2_t)b);
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b, int width)
{
    return width == 1   ? (vec)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b)
           : width == 4 ? (vec)vzip2q_u32((uint32x4_t)a, (uint32x4_t)b)
                        : (vec)vzip2q_u64((uint64x2_t)a, (uint64x2_t)b);
}

/* The last 12 bytes of `x`, and then the first four of `next`. */
ALWAYS_INLINE vec vec_slide32(vec x, vec next)
{
    return (vec)vextq_u8((uint8x16_t)x, (uint8x16_t)next, 4);
}

ALWAYS_INLINE vec vec_fold_lanes(vec x)
{
    return x;
}

ALWAYS_INLINE vec vec_deal(vec x)
{
    return x;
}

ALWAYS_INLINE vec32 vec_rotl1(vec32 x)
{
    return (vec32)vsriq_n_u32((uint32x4_t)(x + x), (uint32x4_t)x, 31);
}

ALWAYS_INLINE vec32 vec_rotr1(vec32 x)
{
    return (vec32)vsriq_n_u32((uint32x4_t)(x << 31), (uint32x4_t)x, 1);
}

ALWAYS_INLINE vec32 vec_rotr_doubled(vec32 x, unsigned a_bits, unsigned b_bits)
{
    return (vec32)vshlq_u64((uint64x2_t)x, (int64x2_t){-(int64_t)a_bits, -(int64_t)b_bits});
}

ALWAYS_INLINE vec32 vec_double_even_words(vec32 x)
{
    return (vec32)vtrn1q_u32((uint32x4_t)x, (uint32x4_t)x);
}

ALWAYS_INLINE vec vec_opaque(vec x)
{
    __asm__("" : "+w"(x));
    return x;
}

ALWAYS_INLINE vec vec_fence(vec x)
{
    __asm__ volatile("" : "+w"(x));
    return x;
}

#if defined(__ARM_FEATURE_AES) || defined(__ARM_FEATURE_CRYPTO)
/* Carry-less product of the low or high word of `a` and `b`. */
ALWAYS_INLINE vec vec_clmul(vec a, bool a_high, vec b, bool b_high)
{
    return (vec)vreinterpretq_u8_p128(vmull_p64(((vec64)a)[a_high], ((vec64)b)[b_high]));
}
#endif
