/* Threefish's rounds on one block in general registers. */
#pragma once

#include "impl/bytes.h"

typedef uint64_t word;
#include "impl/threefish/rounds.h"

ALWAYS_INLINE word word_rotl(word x, unsigned bits)
{
    return rotl64(x, bits);
}

ALWAYS_INLINE word word_repeat(uint64_t x)
{
    return x;
}

ALWAYS_INLINE word word_load(const uint64_t *x)
{
    return *x;
}

ALWAYS_INLINE word word_add(word a, word b)
{
    return a + b;
}

ALWAYS_INLINE word word_sub(word a, word b)
{
    return a - b;
}

ALWAYS_INLINE word word_xor(word a, word b)
{
    return a ^ b;
}

ALWAYS_INLINE word word_opaque(word x)
{
    return x;
}
