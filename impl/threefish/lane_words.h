/*
 * The `word` of rounds.h with a block in each 64-bit lane of a vector.
 *
 * If the includer defines SCALAR_LANE, a general register is one more lane. Vector work alone
 * leaves half of a wide core's dispatch slots empty, and the extra block runs in those.
 */
#pragma once

#if defined(SCALAR_LANE)
typedef struct {
    vec64 vector;
    uint64_t scalar;
} word;

enum {
    LANES = VEC_WORDS + 1
};

ALWAYS_INLINE word word_of(vec64 vector, uint64_t scalar)
{
    return (word){vector, scalar};
}

ALWAYS_INLINE vec64 vector_of(word x)
{
    return x.vector;
}

ALWAYS_INLINE uint64_t scalar_of(word x)
{
    return x.scalar;
}
#else
typedef vec64 word;

enum {
    LANES = VEC_WORDS
};

ALWAYS_INLINE word word_of(vec64 vector, uint64_t scalar)
{
    (void)scalar;
    return vector;
}

ALWAYS_INLINE vec64 vector_of(word x)
{
    return x;
}

ALWAYS_INLINE uint64_t scalar_of(word x)
{
    (void)x;
    return 0;
}
#endif

#include "impl/threefish/rounds.h"

ALWAYS_INLINE word word_repeat(uint64_t x)
{
    return word_of(vec_repeat64(x), x);
}

ALWAYS_INLINE word word_load(const uint64_t *x)
{
#if defined(SCALAR_LANE) && defined(__clang__)
    /* If clang sees that the two loads are one, it fills the vector from the general register. */
    return word_of(vec_repeat64(*x), x[opaque64(0)]);
#else
    return word_repeat(*x);
#endif
}

ALWAYS_INLINE word word_add(word a, word b)
{
    return word_of(vector_of(a) + vector_of(b), scalar_of(a) + scalar_of(b));
}

ALWAYS_INLINE word word_sub(word a, word b)
{
    return word_of(vector_of(a) - vector_of(b), scalar_of(a) - scalar_of(b));
}

ALWAYS_INLINE word word_xor(word a, word b)
{
    return word_of(vector_of(a) ^ vector_of(b), scalar_of(a) ^ scalar_of(b));
}

ALWAYS_INLINE word word_and(word a, word b)
{
    return word_of(vector_of(a) & vector_of(b), scalar_of(a) & scalar_of(b));
}

ALWAYS_INLINE word word_rotl(word x, unsigned bits)
{
    return word_of(vec_rotl64(vector_of(x), bits), rotl64(scalar_of(x), bits));
}

ALWAYS_INLINE word word_opaque(word x)
{
#if defined(SCALAR_LANE)
    /* A regrouped sum takes more instructions, for which these kernels have no slots to spare. */
    return word_of((vec64)vec_opaque((vec)x.vector), opaque64(x.scalar));
#else
    return x;
#endif
}
