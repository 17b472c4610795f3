/*
 * TWINE on VEC_BYTES blocks at once: one nibble position to a vector and one block to a byte.
 * The includer includes an instruction set's header first. It defines what rounds.h asks for,
 * and prepare_tables() to build what that reads.
 */
#pragma once

typedef vec nibble;
#include "impl/twine/rounds.h"

enum {
    SLICED_BLOCKS = VEC_BYTES
};

static void prepare_tables(void *schedule);

/* Takes planes, each holding one byte of every block, and returns blocks as they are in memory. */
ALWAYS_INLINE void sliced_crypt(const void *schedule, bool encrypting, vec v[TWINE_BLOCK])
{
    vec high[TWINE_SLOTS], low[TWINE_SLOTS];
    UNROLLED
    for (size_t i = 0; i < TWINE_SLOTS; i++) {
        high[i] = vec_high_nibbles(v[i]);
        low[i] = vec_low_nibbles(v[i]);
    }
    /* Keeps the compiler from copying the tables to the stack ahead of the caller's loop. */
    __asm__ volatile("" : "+r"(schedule));
    twine_rounds(schedule, encrypting, high, low);
    UNROLLED
    for (size_t i = 0; i < TWINE_SLOTS; i++)
        v[i] = vec_join_nibbles(high[i], low[i]);
    vec_riffle(v, TWINE_BLOCK, 1, 3);
}

ALWAYS_INLINE void sliced_blocks(const void *schedule, bool encrypting, uint8_t *out,
                                 const uint8_t *in, const uint8_t *mask, size_t blocks)
{
    vec v[TWINE_BLOCK];
    for (size_t at = 0; at < blocks * TWINE_BLOCK; at += sizeof v) {
        UNROLLED
        for (size_t i = 0; i < TWINE_BLOCK; i++)
            v[i] = vec_load(in + at + i * VEC_BYTES);
        vec_riffle(v, TWINE_BLOCK, 1, 4);
        sliced_crypt(schedule, encrypting, v);
        vec_store_batch(out, mask, at, v, TWINE_BLOCK);
    }
}

static void sliced_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                           const uint8_t *mask, size_t blocks)
{
    sliced_blocks(schedule, true, out, in, mask, blocks);
}

static void sliced_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                           const uint8_t *mask, size_t blocks)
{
    sliced_blocks(schedule, false, out, in, mask, blocks);
}

/*
 * Builds the counters as planes. A batch spans at most one carry out of the last byte, so the
 * other bytes of each counter are those of the batch's first counter, or of that plus 256.
 */
static void sliced_ctr(const void *schedule, const uint8_t *counter, uint8_t *out,
                       const uint8_t *in, size_t blocks)
{
    /* Which block of the batch each byte of a plane belongs to. */
    const vec lane = vec_high_nibbles(vec_ramp8()), byte = vec_low_nibbles(vec_ramp8());
    const vec block_numbers = (byte >> 1) * (uint8_t)(2 * VEC_LANES) + 2 * lane + (byte & 1);
    uint64_t first = load_be64(counter);
    vec v[TWINE_BLOCK];

    for (size_t at = 0; at < blocks * TWINE_BLOCK; at += sizeof v) {
        const vec both = (vec)vec_repeat_pair(first, first + 256);
        const vec start = vec_shuffle(both, (vec){0}), last = start + block_numbers;
        const vec carried = (vec)((vec16)(start & ~last) >> 4) & 8;
        v[TWINE_BLOCK - 1] = last;
        UNROLLED
        for (size_t i = 1; i < TWINE_BLOCK; i++)
            v[TWINE_BLOCK - 1 - i] = vec_shuffle(both, carried | (uint8_t)i);
        sliced_crypt(schedule, true, v);
        vec_store_batch(out, in, at, v, TWINE_BLOCK);
        first = opaque64(first + SLICED_BLOCKS);
    }
}

#define SLICED_KERNEL(label, features, batch_cycles)                                               \
    .name = (label), .needs = (features), .constant_time = true, .batch = SLICED_BLOCKS,           \
    .cycles = (batch_cycles), .stack = MEDIUM_STACK, .prepare = prepare_tables,                    \
    .encrypt = sliced_encrypt, .decrypt = sliced_decrypt, .ctr = sliced_ctr
