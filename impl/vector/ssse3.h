/* The primitives of generic.h on SSSE3. */
#pragma once

#include <immintrin.h>

#define VEC_BYTES 16
#define VEC_REGISTERS 16
#include "impl/vector/generic.h"

ALWAYS_INLINE vec vec_broadcast(const void *lane)
{
    return vec_load(lane);
}

ALWAYS_INLINE vec vec_shuffle(vec table, vec indices)
{
    return (vec)_mm_shuffle_epi8((__m128i)table, (__m128i)indices);
}

ALWAYS_INLINE vec vec_zip_low(vec a, vec b, int width)
{
    const __m128i x = (__m128i)a, y = (__m128i)b;
    return (vec)(width == 1   ? _mm_unpacklo_epi8(x, y)
                 : width == 4 ? _mm_unpacklo_epi32(x, y)
                              : _mm_unpacklo_epi64(x, y));
}

ALWAYS_INLINE vec vec_zip_high(vec a, vec b, int width)
{
    const __m128i x = (__m128i)a, y = (__m128i)b;
    return (vec)(width == 1   ? _mm_unpackhi_epi8(x, y)
                 : width == 4 ? _mm_unpackhi_epi32(x, y)
                              : _mm_unpackhi_epi64(x, y));
}

/* The last 12 bytes of `x`, and then the first four of `next`. */
ALWAYS_INLINE vec vec_slide32(vec x, vec next)
{
    return (vec)_mm_alignr_epi8((__m128i)next, (__m128i)x, 4);
}

/* An XOR that stays where it is written. Between two fences clang would make it a slower XORPS. */
ALWAYS_INLINE vec vec_xor(vec a, vec b)
{
#if defined(__AVX__) || AVOIDS_ASSEMBLY
    return vec_fence(a ^ b); /* the legacy encoding must not mix with the compiler's */
#else
    __asm__ volatile("pxor %1, %0" : "+x"(a) : "x"(b));
    return a;
#endif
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
    /* More units can add than shift. */
    return (x + (vec32)vec_opaque((vec)x)) | x >> 31;
}

ALWAYS_INLINE vec32 vec_rotr1(vec32 x)
{
    return x << 31 | x >> 1;
}

ALWAYS_INLINE vec32 vec_rotr_doubled(vec32 x, unsigned a_bits, unsigned b_bits)
{
    const vec64 b = (vec64)_mm_shuffle_epi32((__m128i)x, _MM_SHUFFLE(3, 2, 3, 2));
    return (vec32)vec_zip_low((vec)((vec64)x >> a_bits), (vec)(b >> b_bits), 8);
}

ALWAYS_INLINE vec32 vec_double_even_words(vec32 x)
{
    return (vec32)_mm_shuffle_epi32((__m128i)x, _MM_SHUFFLE(2, 2, 0, 0));
}

ALWAYS_INLINE vec vec_opaque(vec x)
{
    __asm__("" : "+x"(x));
    return x;
}

ALWAYS_INLINE vec vec_fence(vec x)
{
    __asm__ volatile("" : "+x"(x));
    return x;
}

/* Byte by byte: `set` where the selector's top bit is set, else `clear`. */
ALWAYS_INLINE vec vec_select(vec selector, vec clear, vec set)
{
    return clear ^ (vec_top_bits(selector) & (clear ^ set));
}

/* `value` in each byte whose top bit is clear, and zero in the others. */
ALWAYS_INLINE vec vec_unless_top(vec x, uint8_t value)
{
    return vec_shuffle(vec_repeat8(value), x);
}

ALWAYS_INLINE vec vec_add_saturating(vec x, uint8_t amount)
{
    return (vec)_mm_adds_epu8((__m128i)x, (__m128i)vec_repeat8(amount));
}

#ifdef __PCLMUL__
/* Carry-less product of the low or high word of each lane of `a` and `b`. */
ALWAYS_INLINE vec vec_clmul(vec a, bool a_high, vec b, bool b_high)
{
    const __m128i x = (__m128i)a, y = (__m128i)b;
    if (a_high)
        return (vec)(b_high ? _mm_clmulepi64_si128(x, y, 0x11) : _mm_clmulepi64_si128(x, y, 0x01));
    return (vec)(b_high ? _mm_clmulepi64_si128(x, y, 0x10) : _mm_clmulepi64_si128(x, y, 0x00));
}
#endif
