/*
 * Constant-time Twofish on many blocks at once: batches of the sets of sliced_rounds.h, in and out
 * of memory. One set is a half batch. A whole one is two sets, which hide each other's latency.
 */
#pragma once

#include "impl/twofish/sliced_rounds.h"

/* Runs the rounds on sets that are whitened already, and stores the blocks at `at`. */
ALWAYS_INLINE void finish_sets(const struct twofish_schedule *schedule, bool encrypting,
                               struct set *sets, size_t count, uint8_t *out, const uint8_t *mask,
                               size_t at)
{
    if (SKEW_SETS && count > 1)
        skewed_rounds(schedule, encrypting, sets, count);
    else
        rounds_in_step(schedule, encrypting, sets, count);
    const vec whitening = vec_broadcast(input_keys(schedule, !encrypting));
    UNROLLED
    for (size_t i = 0; i < 2 * count; i++) {
        vec blocks[4];
        UNROLLED
        for (size_t j = 0; j < 4; j++)
            blocks[j] = (vec)sets[i / 2].halves[1 - j / 2][j % 2][i % 2];
        vec_riffle(blocks, 4, 4, 2);
        UNROLLED
        for (size_t j = 0; j < 4; j++)
            blocks[j] ^= whitening;
        vec_store_batch(out, mask, at + i * sizeof blocks, blocks, 4);
    }
}

ALWAYS_INLINE void crypt_sets(const struct twofish_schedule *schedule, bool encrypting,
                              size_t count, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                              size_t blocks)
{
    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += count * SET_BYTES) {
        const vec whitening = vec_broadcast(input_keys(schedule, encrypting));
        struct set sets[MAX_SETS];
        UNROLLED
        for (size_t i = 0; i < 2 * count; i++) {
            vec words[4];
            UNROLLED
            for (size_t j = 0; j < 4; j++)
                words[j] = vec_load(in + at + (4 * i + j) * VEC_BYTES) ^ whitening;
            vec_riffle(words, 4, 4, 2);
            UNROLLED
            for (size_t j = 0; j < 4; j++)
                sets[i / 2].halves[j / 2][j % 2][i % 2] = (vec32)words[j];
        }
        finish_sets(schedule, encrypting, sets, count, out, mask, at);
    }
}

/* Adds a number under 2^63 to each lane, as a 128-bit integer. */
ALWAYS_INLINE vec64 add128(vec64 x, uint64_t amount)
{
    const vec64 sum = x + vec_repeat_pair(amount, 0), carry = (x & ~sum) >> 63;
    return sum + (vec64)vec_zip_low((vec){0}, (vec)carry, 8);
}

/* Word `word` of each lane, in all four of its places. */
ALWAYS_INLINE vec32 spread_word(vec x, size_t word)
{
    return (vec32)vec_shuffle(x, (vec)vec_repeat32(0x03020100 + 0x04040404 * word));
}

/*
 * Builds the counters as words. A batch carries out of the last word at most once, so the other
 * words of each counter are those of the batch's first counter, or of that plus 2^32.
 */
ALWAYS_INLINE void count_sets(const struct twofish_schedule *schedule, size_t count,
                              const uint8_t *counter, uint8_t *out, const uint8_t *in,
                              size_t blocks)
{
    static const uint8_t big_endian[16] = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
    static const uint32_t ramp[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vec64 first = (vec64)vec_reverse_lanes(vec_broadcast(counter));

    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += count * SET_BYTES) {
        /* Keeps the compiler from holding this loop's constants on the stack. */
        const uint32_t *numbers = ramp;
        __asm__ volatile("" : "+r"(numbers));
        const vec before = vec_reverse_lanes((vec)first);
        const vec change = before ^ vec_reverse_lanes((vec)add128(first, 1ULL << 32));
        const vec whitened = before ^ vec_broadcast(schedule->subkeys);
        const vec32 start = spread_word((vec)first, 0);
        vec32 last = start + (vec32)vec_deal(vec_load(numbers));
        struct set sets[MAX_SETS];

        UNROLLED
        for (size_t i = 0; i < 2 * count; i++, last += 4 * VEC_LANES) {
            const vec32 carried = -((start & ~last) >> 31);
            UNROLLED
            for (size_t j = 0; j < 3; j++)
                sets[i / 2].halves[j / 2][j % 2][i % 2] =
                    spread_word(whitened, j) ^ (spread_word(change, j) & carried);
            sets[i / 2].halves[1][1][i % 2] =
                (vec32)vec_arrange((vec)last, big_endian) ^ schedule->subkeys[3];
        }
        first = add128(first, count * SET_BLOCKS);
        finish_sets(schedule, true, sets, count, out, in, at);
    }
}

/* Multiplies each lane by x^power in XTS's field, for a power from 1 to 56. */
ALWAYS_INLINE vec64 advance_tweaks(vec64 tweaks, unsigned power)
{
    const vec64 carries = (vec64)vec_swap_words((vec)(tweaks >> (64 - power)));
    const vec64 overflow = carries & vec_repeat_pair(UINT64_MAX, 0);
    return tweaks << power ^ carries ^ overflow << 1 ^ overflow << 2 ^ overflow << 7;
}

ALWAYS_INLINE void xts_sets(const void *schedule, block_function *crypt, size_t count,
                            uint8_t *tweak, uint8_t *out, const uint8_t *in, size_t blocks)
{
    const size_t vectors = count * SET_VECTORS;
    vec64 next = (vec64)vec_broadcast(tweak), *tweaks = STACK_BUFFER(count * SET_BYTES);

    UNROLLED
    for (size_t step = 1; step < VEC_LANES; step *= 2) {
        const vec64 moves = (vec64)((vec_ramp64() & 2 * step) != 0);
        next = (next & ~moves) | (advance_tweaks(next, step) & moves);
    }
    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += count * SET_BYTES) {
        UNROLLED
        for (size_t i = 0; i < vectors; i++) {
            /* Four steps at a time make four short dependency chains out of one long one. */
            tweaks[i] = i == 0  ? next
                        : i < 4 ? advance_tweaks(next, i * VEC_LANES)
                                : advance_tweaks(tweaks[i - 4], 4 * VEC_LANES);
            vec_store_masked(out, in, at + i * VEC_BYTES, (vec)tweaks[i]);
        }
        next = advance_tweaks(tweaks[vectors - 4], 4 * VEC_LANES);
        crypt(schedule, out + at, out + at, (const uint8_t *)tweaks, count * SET_BLOCKS);
    }
    vec_store_lane(tweak, (vec)next);
}

/* The calls of a kernel that works on `count` sets. */
#define SLICED_CALLS(prefix, count)                                                                \
    NEVER_INLINE void prefix##_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,      \
                                       const uint8_t *mask, size_t blocks)                         \
    {                                                                                              \
        crypt_sets(schedule, true, count, out, in, mask, blocks);                                  \
    }                                                                                              \
    NEVER_INLINE void prefix##_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,      \
                                       const uint8_t *mask, size_t blocks)                         \
    {                                                                                              \
        crypt_sets(schedule, false, count, out, in, mask, blocks);                                 \
    }                                                                                              \
    static void prefix##_ctr(const void *schedule, const uint8_t *counter, uint8_t *out,           \
                             const uint8_t *in, size_t blocks)                                     \
    {                                                                                              \
        count_sets(schedule, count, counter, out, in, blocks);                                     \
    }                                                                                              \
    static void prefix##_xts(const void *schedule, bool encrypting, uint8_t *tweak, uint8_t *out,  \
                             const uint8_t *in, size_t blocks)                                     \
    {                                                                                              \
        xts_sets(schedule, encrypting ? prefix##_encrypt : prefix##_decrypt, count, tweak, out,    \
                 in, blocks);                                                                      \
    }                                                                                              \
    enum {                                                                                         \
        prefix##_batch = (count)*SET_BLOCKS                                                        \
    }

SLICED_CALLS(whole, 2);
SLICED_CALLS(half, 1);

/* Initializes the descriptor of a kernel whose calls have this prefix. */
#define SLICED_KERNEL(prefix, label, features, batch_cycles, stack_class)                          \
    {                                                                                              \
        .name = (label), .needs = (features), .constant_time = true, .batch = prefix##_batch,      \
        .cycles = (batch_cycles), .stack = (stack_class), .prepare = PREPARE_SBOXES,               \
        .encrypt = prefix##_encrypt, .decrypt = prefix##_decrypt, .ctr = prefix##_ctr,             \
        .xts = prefix##_xts                                                                        \
    }
