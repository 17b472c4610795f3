/*
 * Threefish's rounds on one block in two AVX-512 vectors: its even words, and its odd words. The
 * includer first defines BLOCK_WORDS as 8 or 16. Four words run as fast in general registers.
 *
 * Each lane does one MIX. The odd words keep their lanes, and the even ones move to meet them: a
 * MIX's sum is ready a cycle before its other result, which hides a cycle of each move.
 */
#pragma once

#include <immintrin.h>

#include "impl/threefish/threefish.h"

enum {
    LANES = BLOCK_WORDS / 2,
    HALF_BYTES = 8 * LANES,
    BLOCK_BYTES = 8 * BLOCK_WORDS,
};

typedef uint64_t half __attribute__((vector_size(HALF_BYTES)));

struct halves {
    half even, odd;
};

/*
 * In each of four rounds, lane i does MIX number mixes[round][i] of the paper, and then its even
 * word goes to lane i XOR moves[round]. A move of 1 stays within 16 bytes, and takes only a cycle.
 */
#if BLOCK_WORDS == 8
#define INTRINSIC(name) _mm256_##name
typedef __m256i native;
static const uint8_t mixes[4][LANES] = {{0, 1, 2, 3}, {0, 3, 2, 1}, {0, 1, 2, 3}, {0, 3, 2, 1}};
static const uint8_t moves[4] = {1, 3, 1, 3};
#else
#define INTRINSIC(name) _mm512_##name
typedef __m512i native;
static const uint8_t mixes[4][LANES] = {
    {0, 4, 1, 6, 2, 7, 3, 5},
    {7, 0, 5, 1, 6, 3, 4, 2},
    {3, 7, 2, 5, 1, 4, 0, 6},
    {4, 3, 6, 2, 5, 0, 7, 1},
};
static const uint8_t moves[4] = {1, 7, 3, 5};
#endif

/* Keeps the compiler from regrouping the sums that `x` is part of. */
ALWAYS_INLINE half half_opaque(half x)
{
    __asm__("" : "+v"(x));
    return x;
}

/* Keeps the compiler from reordering the steps that end in this. */
ALWAYS_INLINE half in_turn(half x)
{
    __asm__ volatile("" : "+v"(x));
    return x;
}

/* Each index names a lane of `a`, or from LANES on, one of `b`. */
ALWAYS_INLINE half pick(half a, half b, half indices)
{
    return (half)INTRINSIC(permutex2var_epi64)((native)a, (native)indices, (native)b);
}

ALWAYS_INLINE half move_lanes(half x, size_t move)
{
    if (move == 1)
        return (half)INTRINSIC(alignr_epi8)((native)x, (native)x, 8);

    half indices = {0};
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        indices[i] = i ^ move;
    return (half)INTRINSIC(permutexvar_epi64)((native)indices, (native)x);
}

/* The lane that holds words 2 * pair and 2 * pair + 1 whenever a subkey is due. */
ALWAYS_INLINE size_t lane_of(size_t pair)
{
    size_t lane = 0;
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        lane = mixes[0][i] == pair ? i : lane;
    return lane;
}

ALWAYS_INLINE struct halves load_halves(const void *block)
{
    half first, second, evens = {0};

    memcpy(&first, block, HALF_BYTES);
    memcpy(&second, (const uint8_t *)block + HALF_BYTES, HALF_BYTES);
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        evens[i] = 2 * (size_t)mixes[0][i];
    return (struct halves){pick(first, second, evens), pick(first, second, evens + 1)};
}

ALWAYS_INLINE void store_halves(void *block, struct halves x)
{
    UNROLLED
    for (size_t first = 0; first < BLOCK_WORDS; first += LANES) {
        half indices = {0};
        UNROLLED
        for (size_t i = 0; i < LANES; i++)
            indices[i] = lane_of((first + i) / 2) + i % 2 * LANES;
        const half words = pick(x.even, x.odd, indices);
        memcpy((uint8_t *)block + 8 * first, &words, HALF_BYTES);
    }
}

ALWAYS_INLINE struct halves add_halves(struct halves a, struct halves b)
{
    return (struct halves){a.even + b.even, a.odd + b.odd};
}

ALWAYS_INLINE struct halves xor_halves(struct halves a, struct halves b)
{
    return (struct halves){a.even ^ b.even, a.odd ^ b.odd};
}

/* The rest of a round, given the sums of its MIX steps. */
ALWAYS_INLINE struct halves end_round(half sum, half odd, size_t round)
{
    half bits = {0};
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        bits[i] = rotation(BLOCK_WORDS, round % 8, mixes[round % 4][i]);
    /* In other orders, steps that are ready together more often wait for the same unit. */
    sum = in_turn(sum);
    const half rotated = in_turn((half)INTRINSIC(rolv_epi64)((native)odd, (native)bits));
    const half even = in_turn(move_lanes(sum, moves[round % 4]));
    return (struct halves){even, in_turn(rotated ^ sum)};
}

/* Adds subkey number s, and runs the four rounds that follow it. */
ALWAYS_INLINE struct halves keyed_rounds(struct halves x, struct halves subkey, size_t s)
{
    const half odd = half_opaque(x.odd + subkey.odd);
    /* While the even words cross lanes, the odd ones have time to take all of the subkey. */
    const half sum = x.even + half_opaque(odd + subkey.even);

    x = end_round(sum, odd, 4 * s);
    UNROLLED
    for (size_t i = 1; i < 4; i++)
        x = end_round(x.even + x.odd, x.odd, 4 * s + i);
    return x;
}
