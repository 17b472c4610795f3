/* The primitives of generic.h on AVX2. */
#pragma once

#include <immintrin.h>

#define VEC_BYTES 32
#define VEC_REGISTERS 16
#include "impl/vector/generic.h"

ALWAYS_INLINE vec vec_broadcast(const void *lane)
{
    return (vec)_mm256_broadcastsi128_si256(_mm_loadu_si128(lane));
}

ALWAYS_INLINE vec vec_shuffle(vec table, vec indices)
{
    return (vec)_mm256_shuffle_epi8((__m256i)table, (__m256i)indices);
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b, int width)
{
    const __m256i x = (__m256i)a, y = (__m256i)b;
    return (vec)(width == 1   ? _mm256_unpacklo_epi8(x, y)
                 : width == 4 ? _mm256_unpacklo_epi32(x, y)
                              : _mm256_unpacklo_epi64(x, y));
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b, int width)
{
    const __m256i x = (__m256i)a, y = (__m256i)b;
    return (vec)(width == 1   ? _mm256_unpackhi_epi8(x, y)
                 : width == 4 ? _mm256_unpackhi_epi32(x, y)
                              : _mm256_unpackhi_epi64(x, y));
}

/* An XOR that stays where it is written. Between two fences clang would make it a slower VXORPS. */
ALWAYS_INLINE vec vec_xor(vec a, vec b)
{
    if (AVOIDS_ASSEMBLY)
        return a ^ b;
    __asm__ volatile("vpxor %2, %1, %0" : "=x"(a) : "x"(a), "x"(b));
    return a;
}

ALWAYS_INLINE vec vec_fold_lanes(vec x)
{
    vec swapped = (vec)_mm256_permute2x128_si256((__m256i)x, (__m256i)x, 1);
    /* Compilers would make that a VPERMQ or a VPERMPD, which are slower on AMD's cores. */
    if (AVOIDS_ASSEMBLY)
        return x ^ swapped;
    __asm__("vperm2i128 $1, %1, %1, %0" : "=x"(swapped) : "x"(x));
    return vec_xor(x, swapped);
}

/* The low lane of `low` and the high lane of `high`. */
ALWAYS_INLINE vec vec_join_lanes(vec low, vec high)
{
    return (vec)_mm256_blend_epi32((__m256i)low, (__m256i)high, 0xf0);
}

ALWAYS_INLINE vec vec_deal(vec x)
{
    return (vec)_mm256_permutevar8x32_epi32((__m256i)x, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
}

ALWAYS_INLINE vec32 vec_rotl1(vec32 x)
{
    /* More units can add than shift. */
    return (x + (vec32)vec_opaque((vec)x)) | x >> 31;
}

ALWAYS_INLINE vec32 vec_rotr1(vec32 x)
{
    return x << 31 | x >> 1;
}

ALWAYS_INLINE vec32 vec_rotr_doubled(vec32 x, unsigned a_bits, unsigned b_bits)
{
    return (vec32)((vec64)x >> (vec64){a_bits, b_bits, a_bits, b_bits});
}

ALWAYS_INLINE vec32 vec_double_even_words(vec32 x)
{
    return (vec32)_mm256_shuffle_epi32((__m256i)x, _MM_SHUFFLE(2, 2, 0, 0));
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
#ifdef __AVX512VL__
    return (vec)_mm256_mask_blend_epi8(_mm256_movepi8_mask((__m256i)selector), (__m256i)clear,
                                       (__m256i)set);
#else
    if (AVOIDS_ASSEMBLY)
        return (vec)_mm256_blendv_epi8((__m256i)clear, (__m256i)set, (__m256i)selector);
    /* Given the intrinsic, gcc spends a comparison on a selector that it sees used twice. */
    __asm__ volatile("vpblendvb %3, %2, %1, %0"
                     : "=x"(clear)
                     : "x"(clear), "x"(set), "x"(selector));
    return clear;
#endif
}

/* `value` in each byte whose top bit is clear, and zero in the others. */
ALWAYS_INLINE vec vec_unless_top(vec x, uint8_t value)
{
    return vec_shuffle(vec_repeat8(value), x);
}

ALWAYS_INLINE vec vec_add_saturating(vec x, uint8_t amount)
{
    return (vec)_mm256_adds_epu8((__m256i)x, (__m256i)vec_repeat8(amount));
}

ALWAYS_INLINE vec64 vec_rotl64(vec64 x, unsigned bits)
{
    if (bits % 8 != 0)
        return x << bits | x >> (64 - bits);
    /* Whole bytes move in one shuffle, not three operations. */
    const uint64_t order = rotl64(0x0706050403020100, bits);
    const vec64 orders = {order, order + 0x0808080808080808, order, order + 0x0808080808080808};
    return (vec64)vec_shuffle((vec)x, (vec)orders);
}

ALWAYS_INLINE vec vec_load_halves(const void *low, const void *high)
{
    return (vec)_mm256_loadu2_m128i(high, low);
}

/* Transposes a square of 64-bit words. */
ALWAYS_INLINE void vec_transpose64(vec64 rows[VEC_WORDS])
{
    __m256i pairs[VEC_WORDS];
    UNROLLED
    for (int i = 0; i < VEC_WORDS; i += 2) {
        pairs[i] = _mm256_unpacklo_epi64((__m256i)rows[i], (__m256i)rows[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_epi64((__m256i)rows[i], (__m256i)rows[i + 1]);
    }
    UNROLLED
    for (int i = 0; i < 2; i++) {
        rows[i] = (vec64)_mm256_permute2x128_si256(pairs[i], pairs[i + 2], 0x20);
        rows[i + 2] = (vec64)_mm256_permute2x128_si256(pairs[i], pairs[i + 2], 0x31);
    }
}

#if defined(__GFNI__) && defined(__AVX512VL__)
/* Multiplies each byte by the 8-by-8 bit matrix in its 64-bit word of `matrices`. */
ALWAYS_INLINE vec vec_times_matrix(vec x, vec matrices)
{
    return (vec)_mm256_gf2p8affine_epi64_epi8((__m256i)x, (__m256i)matrices, 0);
}

ALWAYS_INLINE vec32 vec_rotr32(vec32 x, vec32 bits)
{
    return (vec32)_mm256_rorv_epi32((__m256i)x, (__m256i)bits);
}

/* Exchanges each even 32-bit element with the odd one after it. */
ALWAYS_INLINE vec32 vec_swap_pairs(vec32 x)
{
    return (vec32)_mm256_shuffle_epi32((__m256i)x, _MM_SHUFFLE(2, 3, 0, 1));
}
#endif

#ifdef __VPCLMULQDQ__
/* Carry-less product of the low or high word of each lane of `a` and `b`. */
ALWAYS_INLINE vec vec_clmul(vec a, bool a_high, vec b, bool b_high)
{
    const __m256i x = (__m256i)a, y = (__m256i)b;
    if (a_high)
        return (vec)(b_high ? _mm256_clmulepi64_epi128(x, y, 0x11)
                            : _mm256_clmulepi64_epi128(x, y, 0x01));
    return (vec)(b_high ? _mm256_clmulepi64_epi128(x, y, 0x10)
                        : _mm256_clmulepi64_epi128(x, y, 0x00));
}
#endif
