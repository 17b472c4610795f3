/*
 * TWINE, in the equivalent form of its paper's section 5.2. Every kernel is constant-time.
 *
 * The state is eight slots, each with an even nibble (the high one of a byte) and an odd one.
 * A round XORs S(even XOR key) into the odd nibble. The odd nibbles then become the even ones
 * without moving, and the even ones become the odd ones through a half shuffle.
 */
#pragma once

#include "impl/block_cipher.h"

static const uint8_t twine_sbox[16] = {0xc, 0x0, 0xf, 0xa, 0x2, 0xb, 0x9, 0x5,
                                       0x8, 0x3, 0xd, 0x7, 0x1, 0xe, 0x6, 0x4};

/* Which of the specification's nibble pairs each slot holds, by round modulo 4. */
static const uint8_t twine_slot_order[4][TWINE_SLOTS] = {
    {0, 1, 2, 3, 4, 5, 6, 7},
    {0, 2, 6, 4, 3, 1, 5, 7},
    {0, 6, 5, 3, 4, 2, 1, 7},
    {0, 5, 1, 4, 3, 6, 2, 7},
};

/* The shuffle after each round, modulo 4. Each is its own inverse. */
static const uint8_t twine_half_shuffle[4][TWINE_SLOTS] = {
    {1, 0, 4, 5, 2, 3, 7, 6},
    {5, 3, 7, 1, 6, 0, 4, 2},
    {6, 7, 3, 2, 5, 4, 0, 1},
    {2, 4, 0, 6, 1, 7, 3, 5},
};

/* The S-box as a shift of a constant, so that no address depends on x. */
ALWAYS_INLINE unsigned twine_substitute(unsigned x)
{
    const uint64_t entries = 0x46e17d3859b2af0c;
    if (sizeof(size_t) >= 8)
        return (unsigned)(entries >> 4 * x) & 15;
    /* A 32-bit machine may branch on the count of a 64-bit shift. */
    const uint32_t low = (uint32_t)entries, high = (uint32_t)(entries >> 32);
    return (low ^ ((low ^ high) & (uint32_t)opaque64(-(x >> 3)))) >> 4 * (x & 7) & 15;
}

extern const struct block_keying twine_ssse3_keying, twine_neon_keying, twine_portable_keying;

extern const struct block_kernel twine_avx512, twine_avx512_short, twine_avx2, twine_avx2_short,
    twine_ssse3, twine_ssse3_serial, twine_neon, twine_neon_serial, twine_portable;
