/*
 * Threefish with one block in each 64-bit lane of a vector. A cipher with few words runs several
 * sets of state at once. Lane l of set s holds block l * sets + s of the batch.
 *
 * The includer first includes the header of an instruction set that defines vec_rotl64(),
 * vec_load_halves() and vec_transpose64().
 */
#pragma once

typedef vec64 word;
#include "impl/threefish/rounds.h"

/* Half of the register file: enough to hide latency, with room for temporaries. */
enum {
    STATE_VECTORS = VEC_BYTES == 64 ? 16 : 8
};

/* A constant expression, for the kernels' descriptors. */
#define BATCH_BLOCKS(words) (VEC_WORDS * (STATE_VECTORS > (words) ? STATE_VECTORS / (words) : 1))

ALWAYS_INLINE word word_rotl(word x, unsigned bits)
{
    return vec_rotl64(x, bits);
}

ALWAYS_INLINE size_t sets_of(size_t words)
{
    return BATCH_BLOCKS(words) / VEC_WORDS;
}

/* The number within the batch of the block in each lane of a set. */
ALWAYS_INLINE word block_numbers(size_t words, size_t set)
{
    return vec_ramp64() * sets_of(words) + set;
}

/* Loads the block at `offset` from each of a batch's sources. */
ALWAYS_INLINE void load_lanes(word *x, size_t words, const uint8_t *const *sources, size_t offset)
{
    const size_t sets = sets_of(words);
    UNROLLED
    for (size_t first = 0; first < sets * words; first += VEC_WORDS) {
        UNROLLED
        for (size_t lane = 0; lane < VEC_WORDS; lane++) {
            const uint8_t *const *source = sources + lane * sets + first / words;
            x[first + lane] = (word)(words >= VEC_WORDS
                                         ? vec_load(source[0] + offset + 8 * (first % words))
                                         : vec_load_halves(source[0] + offset, source[1] + offset));
        }
        vec_transpose64(x + first);
    }
}

/* Loads a batch of consecutive blocks. */
ALWAYS_INLINE void load_batch(word *x, size_t words, const uint8_t *in)
{
    const size_t row = sets_of(words) * words;
    UNROLLED
    for (size_t first = 0; first < row; first += VEC_WORDS) {
        UNROLLED
        for (size_t lane = 0; lane < VEC_WORDS; lane++)
            x[first + lane] = (word)vec_load(in + 8 * (lane * row + first));
        vec_transpose64(x + first);
    }
}

ALWAYS_INLINE void store_batch(uint8_t *out, const uint8_t *mask, size_t at, word *x, size_t words)
{
    const size_t row = sets_of(words) * words;
    UNROLLED
    for (size_t first = 0; first < row; first += VEC_WORDS) {
        vec_transpose64(x + first);
        UNROLLED
        for (size_t lane = 0; lane < VEC_WORDS; lane++)
            vec_store_masked(out, mask, at + 8 * (lane * row + first), (vec)x[first + lane]);
    }
}
