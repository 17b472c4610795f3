/*
 * The vector operations that kernels are written in. A kernel's source file includes one
 * instruction set's header, which sets VEC_BYTES and VEC_REGISTERS, and defines the primitives
 * declared here. A "lane" is 16 bytes of a vector. Every operation is constant-time.
 */
#pragma once

#include "impl/bytes.h"

typedef uint8_t vec __attribute__((vector_size(VEC_BYTES)));
typedef uint16_t vec16 __attribute__((vector_size(VEC_BYTES)));
typedef uint32_t vec32 __attribute__((vector_size(VEC_BYTES)));
typedef uint64_t vec64 __attribute__((vector_size(VEC_BYTES)));

enum {
    VEC_LANES = VEC_BYTES / 16,
    VEC_WORDS = VEC_BYTES / 8,
};

/* A sanitizer cannot follow a value through an instruction that is written in assembly. */
#if defined(SEINE_SANITIZED)
#define AVOIDS_ASSEMBLY true
#else
#define AVOIDS_ASSEMBLY false
#endif

/* The same 16 bytes in every lane. */
ALWAYS_INLINE vec vec_broadcast(const void *lane);

/* Looks each index up in its own lane of `table`. An index of 128 or more gives zero. */
ALWAYS_INLINE vec vec_shuffle(vec table, vec indices);

/* Interleaves the elements, 1, 4 or 8 bytes wide, from the low or high half of each lane. */
ALWAYS_INLINE vec vec_zip_low(vec a, vec b, int width);
ALWAYS_INLINE vec vec_zip_high(vec a, vec b, int width);

/* The XOR of all lanes, in every lane. */
ALWAYS_INLINE vec vec_fold_lanes(vec x);

/* Deals the 32-bit elements out to the lanes in turn, as cards to players. */
ALWAYS_INLINE vec vec_deal(vec x);

/* Rotate each 32-bit element by one bit. */
ALWAYS_INLINE vec32 vec_rotl1(vec32 x);
ALWAYS_INLINE vec32 vec_rotr1(vec32 x);

#if VEC_BYTES < 64
/*
 * Each lane holds two words twice, as A A B B. This rotates A and B to the right by their own
 * counts, and leaves the results in the even elements. The odd ones are undefined.
 */
ALWAYS_INLINE vec32 vec_rotr_doubled(vec32 x, unsigned a_bits, unsigned b_bits);

/* Copies each even 32-bit element over the odd one after it. */
ALWAYS_INLINE vec32 vec_double_even_words(vec32 x);
#endif

/* Pins a value to a register, so that the optimizer keeps the order of operations as written. */
ALWAYS_INLINE vec vec_opaque(vec x);

/* The same, and what is written after it also stays after it. */
ALWAYS_INLINE vec vec_fence(vec x);

ALWAYS_INLINE vec vec_load(const void *in)
{
    vec x;
    memcpy(&x, in, sizeof x);
    return x;
}

ALWAYS_INLINE void vec_store(void *out, vec x)
{
    memcpy(out, &x, sizeof x);
}

ALWAYS_INLINE void vec_store_lane(void *out, vec x)
{
    memcpy(out, &x, 16);
}

/* Stores a kernel's result at `offset`, XORed with the mask if there is one. */
ALWAYS_INLINE void vec_store_masked(uint8_t *out, const uint8_t *mask, size_t offset, vec x)
{
    vec_store(out + offset, mask ? x ^ vec_load(mask + offset) : x);
}

ALWAYS_INLINE void vec_store_batch(uint8_t *out, const uint8_t *mask, size_t offset,
                                   const vec *batch, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++)
        vec_store_masked(out, mask, offset + i * VEC_BYTES, batch[i]);
}

ALWAYS_INLINE vec vec_repeat8(uint8_t x)
{
    return (vec){0} + x;
}

ALWAYS_INLINE vec32 vec_repeat32(uint32_t x)
{
    return (vec32){0} + x;
}

ALWAYS_INLINE vec64 vec_repeat64(uint64_t x)
{
    return (vec64){0} + x;
}

/* The same two words in every lane. */
ALWAYS_INLINE vec64 vec_repeat_pair(uint64_t low, uint64_t high)
{
    return (vec64)vec_zip_low((vec)vec_repeat64(low), (vec)vec_repeat64(high), 8);
}

/* 0, 1, 2 and so on. */
ALWAYS_INLINE vec vec_ramp8(void)
{
    vec ramp = {0};
    UNROLLED
    for (int i = 0; i < VEC_BYTES; i++)
        ramp[i] = (uint8_t)i;
    return ramp;
}

ALWAYS_INLINE vec64 vec_ramp64(void)
{
    static const uint64_t ramp[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return (vec64)vec_load(ramp);
}

/* Rearranges the bytes of every lane. */
ALWAYS_INLINE vec vec_arrange(vec x, const uint8_t order[16])
{
    return vec_shuffle(x, vec_broadcast(order));
}

ALWAYS_INLINE vec vec_look_up(const uint8_t table[16], vec nibbles)
{
    return vec_shuffle(vec_broadcast(table), nibbles);
}

ALWAYS_INLINE vec vec_low_nibbles(vec x)
{
    return x & 0x0f;
}

ALWAYS_INLINE vec vec_high_nibbles(vec x)
{
    return (vec)((vec16)x >> 4) & 0x0f;
}

ALWAYS_INLINE vec vec_join_nibbles(vec high, vec low)
{
    return (vec)((vec16)high << 4) | low;
}

/* All ones in each byte whose top bit is set. */
ALWAYS_INLINE vec vec_top_bits(vec x)
{
    typedef int8_t signed_bytes __attribute__((vector_size(VEC_BYTES)));
    return (vec)((signed_bytes)x < 0);
}

ALWAYS_INLINE vec vec_reverse_words(vec x)
{
    static const uint8_t order[16] = {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8};
    return vec_arrange(x, order);
}

ALWAYS_INLINE vec vec_reverse_lanes(vec x)
{
    static const uint8_t order[16] = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    return vec_arrange(x, order);
}

/* Exchanges the two 64-bit words of every lane. */
ALWAYS_INLINE vec vec_swap_words(vec x)
{
    static const uint8_t order[16] = {8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7};
    return vec_arrange(x, order);
}

/*
 * Perfect shuffles of the `width`-byte elements in `count` vectors, lane by lane. Each one
 * rotates the bits of an element's index left by one, so log2(rows) of them transpose a matrix.
 */
ALWAYS_INLINE void vec_riffle(vec *v, size_t count, int width, int times)
{
    UNROLLED
    for (int pass = 0; pass < times; pass++) {
        vec riffled[8];
        UNROLLED
        for (size_t i = 0; i < count / 2; i++) {
            riffled[2 * i] = vec_zip_low(v[i], v[i + count / 2], width);
            riffled[2 * i + 1] = vec_zip_high(v[i], v[i + count / 2], width);
        }
        UNROLLED
        for (size_t i = 0; i < count; i++)
            v[i] = riffled[i];
    }
}
