/* The primitives of generic.h on AVX-512. */
#pragma once

#include <immintrin.h>

#define VEC_BYTES 64
#define VEC_REGISTERS 32
#include "impl/vector/generic.h"

ALWAYS_INLINE vec vec_broadcast(const void *lane)
{
    return (vec)_mm512_broadcast_i32x4(_mm_loadu_si128(lane));
}

ALWAYS_INLINE vec vec_shuffle(vec table, vec indices)
{
    return (vec)_mm512_shuffle_epi8((__m512i)table, (__m512i)indices);
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b, int width)
{
    const __m512i x = (__m512i)a, y = (__m512i)b;
    return (vec)(width == 1   ? _mm512_unpacklo_epi8(x, y)
                 : width == 4 ? _mm512_unpacklo_epi32(x, y)
                              : _mm512_unpacklo_epi64(x, y));
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b, int width)
{
    const __m512i x = (__m512i)a, y = (__m512i)b;
    return (vec)(width == 1   ? _mm512_unpackhi_epi8(x, y)
                 : width == 4 ? _mm512_unpackhi_epi32(x, y)
                              : _mm512_unpackhi_epi64(x, y));
}

ALWAYS_INLINE vec vec_fold_lanes(vec x)
{
    x ^= (vec)_mm512_shuffle_i64x2((__m512i)x, (__m512i)x, _MM_SHUFFLE(1, 0, 3, 2));
    return x ^ (vec)_mm512_shuffle_i64x2((__m512i)x, (__m512i)x, _MM_SHUFFLE(2, 3, 0, 1));
}

ALWAYS_INLINE vec vec_deal(vec x)
{
    const vec32 order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return (vec)_mm512_permutexvar_epi32((__m512i)order, (__m512i)x);
}

ALWAYS_INLINE vec32 vec_rotl1(vec32 x)
{
    return x << 1 | x >> 31;
}

ALWAYS_INLINE vec32 vec_rotr1(vec32 x)
{
    return x << 31 | x >> 1;
}

ALWAYS_INLINE vec vec_opaque(vec x)
{
    __asm__("" : "+v"(x));
    return x;
}

ALWAYS_INLINE vec vec_fence(vec x)
{
    __asm__ volatile("" : "+v"(x));
    return x;
}

/* Byte by byte: `set` where the selector's top bit is set, else `clear`. */
ALWAYS_INLINE vec vec_select(vec selector, vec clear, vec set)
{
    return (vec)_mm512_mask_blend_epi8(_mm512_movepi8_mask((__m512i)selector), (__m512i)clear,
                                       (__m512i)set);
}

ALWAYS_INLINE vec64 vec_rotl64(vec64 x, unsigned bits)
{
    return x << bits | x >> (64 - bits);
}

ALWAYS_INLINE vec vec_load_halves(const void *low, const void *high)
{
    return (vec)_mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256(low)),
                                   _mm256_loadu_si256(high), 1);
}

/* Transposes a square of 64-bit words. */
ALWAYS_INLINE void vec_transpose64(vec64 rows[VEC_WORDS])
{
    __m512i pairs[VEC_WORDS], quads[VEC_WORDS];
    UNROLLED
    for (int i = 0; i < VEC_WORDS; i += 2) {
        pairs[i] = _mm512_unpacklo_epi64((__m512i)rows[i], (__m512i)rows[i + 1]);
        pairs[i + 1] = _mm512_unpackhi_epi64((__m512i)rows[i], (__m512i)rows[i + 1]);
    }
    UNROLLED
    for (int j = 0; j < 4; j++) {
        const int i = j % 2 + j / 2 * 4;
        quads[i] = _mm512_shuffle_i64x2(pairs[i], pairs[i + 2], _MM_SHUFFLE(2, 0, 2, 0));
        quads[i + 2] = _mm512_shuffle_i64x2(pairs[i], pairs[i + 2], _MM_SHUFFLE(3, 1, 3, 1));
    }
    UNROLLED
    for (int i = 0; i < 4; i++) {
        rows[i] = (vec64)_mm512_shuffle_i64x2(quads[i], quads[i + 4], _MM_SHUFFLE(2, 0, 2, 0));
        rows[i + 4] = (vec64)_mm512_shuffle_i64x2(quads[i], quads[i + 4], _MM_SHUFFLE(3, 1, 3, 1));
    }
}

#if defined(__GFNI__) && defined(__AVX512VL__)
/* Multiplies each byte by the 8-by-8 bit matrix in its 64-bit word of `matrices`. */
ALWAYS_INLINE vec vec_times_matrix(vec x, vec matrices)
{
    return (vec)_mm512_gf2p8affine_epi64_epi8((__m512i)x, (__m512i)matrices, 0);
}

ALWAYS_INLINE vec32 vec_rotr32(vec32 x, vec32 bits)
{
    return (vec32)_mm512_rorv_epi32((__m512i)x, (__m512i)bits);
}

/* Exchanges each even 32-bit element with the odd one after it. */
ALWAYS_INLINE vec32 vec_swap_pairs(vec32 x)
{
    return (vec32)_mm512_shuffle_epi32((__m512i)x, _MM_PERM_CDAB);
}
#endif

#ifdef __VPCLMULQDQ__
/* Carry-less product of the low or high word of each lane of `a` and `b`. */
ALWAYS_INLINE vec vec_clmul(vec a, bool a_high, vec b, bool b_high)
{
    const __m512i x = (__m512i)a, y = (__m512i)b;
    if (a_high)
        return (vec)(b_high ? _mm512_clmulepi64_epi128(x, y, 0x11)
                            : _mm512_clmulepi64_epi128(x, y, 0x01));
    return (vec)(b_high ? _mm512_clmulepi64_epi128(x, y, 0x10)
                        : _mm512_clmulepi64_epi128(x, y, 0x00));
}
#endif
