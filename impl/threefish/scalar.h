/* Threefish's rounds on one block in general registers. */
#pragma once

#include "impl/bytes.h"

typedef uint64_t word;
#include "impl/threefish/rounds.h"

ALWAYS_INLINE word word_rotl(word x, unsigned bits)
{
    return rotl64(x, bits);
}
