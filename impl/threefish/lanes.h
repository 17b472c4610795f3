/*
 * Threefish with one block in each lane of lane_words.h. A cipher with few words runs several
 * sets of state at once. Lane l of set s holds block l * sets + s of the batch.
 *
 * The includer first includes the header of an instruction set that defines vec_rotl64(),
 * vec_load_halves() and vec_transpose64().
 */
#pragma once

#include "impl/threefish/lane_words.h"

/* Half of the register file: enough to hide latency, with room for temporaries. */
enum {
    STATE_VECTORS = VEC_BYTES == 64 ? 16 : 8,
    HAS_SCALAR_LANE = LANES > (int)VEC_WORDS,
};

/* A constant expression, for the kernels' descriptors. */
#define BATCH_BLOCKS(words) (LANES * (STATE_VECTORS > (words) ? STATE_VECTORS / (words) : 1))

/* A scalar lane is built for Threefish-512 alone. Sixteen words would not fit its registers. */
ALWAYS_INLINE size_t served_words(size_t words)
{
    return HAS_SCALAR_LANE ? 8 : words;
}

ALWAYS_INLINE size_t sets_of(size_t words)
{
    return BATCH_BLOCKS(words) / LANES;
}

/* `first` plus `step` times the number within the batch of the block in each lane of a set. */
ALWAYS_INLINE word count_blocks(uint64_t first, uint64_t step, size_t words, size_t set)
{
    const size_t sets = sets_of(words);
    return word_of((vec_ramp64() * sets + set) * step + first,
                   (VEC_WORDS * sets + set) * step + first);
}

/* Makes words of a square of rows, one from each lane, and of the scalar lane's words at `in`. */
ALWAYS_INLINE void rows_to_words(word *x, vec64 rows[VEC_WORDS], const uint8_t *in)
{
    vec_transpose64(rows);
    UNROLLED
    for (size_t i = 0; i < VEC_WORDS; i++)
        x[i] = word_of(rows[i], HAS_SCALAR_LANE ? load_le64(in + 8 * i) : 0);
}

/* Loads the block at `offset` from each of a batch's sources. */
ALWAYS_INLINE void load_lanes(word *x, size_t words, const uint8_t *const *sources, size_t offset)
{
    const size_t sets = sets_of(words);
    UNROLLED
    for (size_t first = 0; first < sets * words; first += VEC_WORDS) {
        const size_t set = first / words, at = offset + 8 * (first % words);
        vec64 rows[VEC_WORDS];
        UNROLLED
        for (size_t lane = 0; lane < VEC_WORDS; lane++) {
            const uint8_t *const *source = sources + lane * sets + set;
            rows[lane] =
                (vec64)(words >= VEC_WORDS ? vec_load(source[0] + at)
                                           : vec_load_halves(source[0] + at, source[1] + at));
        }
        rows_to_words(x + first, rows, sources[(LANES - 1) * sets + set] + at);
    }
}

/* Loads a batch of consecutive blocks. */
ALWAYS_INLINE void load_batch(word *x, size_t words, const uint8_t *in)
{
    const size_t row = sets_of(words) * words;
    UNROLLED
    for (size_t first = 0; first < row; first += VEC_WORDS) {
        vec64 rows[VEC_WORDS];
        UNROLLED
        for (size_t lane = 0; lane < VEC_WORDS; lane++)
            rows[lane] = (vec64)vec_load(in + 8 * (lane * row + first));
        rows_to_words(x + first, rows, in + 8 * ((LANES - 1) * row + first));
    }
}

ALWAYS_INLINE void store_batch(uint8_t *out, const uint8_t *mask, size_t at, const word *x,
                               size_t words)
{
    const size_t row = sets_of(words) * words;
    UNROLLED
    for (size_t first = 0; first < row; first += VEC_WORDS) {
        vec64 rows[VEC_WORDS];
        UNROLLED
        for (size_t i = 0; i < VEC_WORDS; i++)
            rows[i] = vector_of(x[first + i]);
        vec_transpose64(rows);
        UNROLLED
        for (size_t lane = 0; lane < VEC_WORDS; lane++)
            vec_store_masked(out, mask, at + 8 * (lane * row + first), (vec)rows[lane]);
    }
    if (HAS_SCALAR_LANE) {
        UNROLLED
        for (size_t i = 0; i < row; i++) {
            const size_t offset = at + 8 * (VEC_WORDS * row + i);
            store_le64(out + offset, scalar_of(x[i]) ^ (mask ? load_le64(mask + offset) : 0));
        }
    }
}
