/*
 * Constant-time Twofish on VEC_BYTES blocks at once. Each state word of the batch fills four
 * vectors. g works on their byte planes, and the additions and rotations on the words.
 */
#pragma once

#include "impl/twofish/planes.h"

enum {
    SLICED_BLOCKS = VEC_BYTES,
    SLICED_VECTORS = 16,
};

/* Feeds the half `from` into the half `to`. */
ALWAYS_INLINE void sliced_round(const struct twofish_schedule *schedule, bool encrypting,
                                size_t round, vec32 from[2][4], vec32 to[2][4])
{
    vec r0[4], r1[4], product0[4] = {0}, product1[4] = {0};
    words_to_planes(r0, from[0]);
    words_to_planes(r1, from[1]);
    UNROLLED
    for (size_t box = 0; box < 4; box++) {
        /* Rotating R1 by a byte only renames its planes. */
        vec y0 = r0[box], y1 = r1[(box + 3) % 4];
        substitute_planes(schedule, box, &y0, &y1);
        add_mds_column(product0, y0, box);
        add_mds_column(product1, y1, box);
    }

    vec32 t0[4], t1[4];
    planes_to_words(t0, product0);
    planes_to_words(t1, product1);
    const uint32_t *subkeys = schedule->subkeys + TWOFISH_ROUND_KEYS + 2 * round;
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        const vec32 sum = t0[i] + t1[i];
        const vec32 f0 = sum + subkeys[0], f1 = sum + (t1[i] + subkeys[1]);
        to[0][i] = encrypting ? vec_rotl32(to[0][i] ^ f0, 31) : vec_rotl32(to[0][i], 1) ^ f0;
        to[1][i] = encrypting ? vec_rotl32(to[1][i], 1) ^ f1 : vec_rotl32(to[1][i] ^ f1, 31);
    }
}

/* The whole cipher, on a batch laid out as it is in memory. */
ALWAYS_INLINE void sliced_crypt(const struct twofish_schedule *schedule, bool encrypting,
                                vec blocks[SLICED_VECTORS])
{
    const uint32_t *first = schedule->subkeys + (encrypting ? 0 : TWOFISH_OUTPUT_KEYS);
    const uint32_t *last = schedule->subkeys + (encrypting ? TWOFISH_OUTPUT_KEYS : 0);
    vec32 halves[2][2][4];

    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        vec words[4];
        UNROLLED
        for (size_t j = 0; j < 4; j++)
            words[j] = blocks[4 * i + j] ^ vec_broadcast(first);
        vec_riffle(words, 4, 4, 2);
        UNROLLED
        for (size_t j = 0; j < 4; j++)
            halves[j / 2][j % 2][i] = (vec32)words[j];
    }
    for (size_t i = 0; i < TWOFISH_ROUNDS; i += 2) {
        /* Keeps the compiler from copying the S-boxes to the stack ahead of the loop. */
        __asm__ volatile("" : "+r"(schedule));
        sliced_round(schedule, encrypting, encrypting ? i : 15 - i, halves[0], halves[1]);
        __asm__ volatile("" : "+r"(schedule));
        sliced_round(schedule, encrypting, encrypting ? i + 1 : 14 - i, halves[1], halves[0]);
    }
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        vec words[4];
        UNROLLED
        for (size_t j = 0; j < 4; j++)
            words[j] = (vec)halves[1 - j / 2][j % 2][i];
        vec_riffle(words, 4, 4, 2);
        UNROLLED
        for (size_t j = 0; j < 4; j++)
            blocks[4 * i + j] = words[j] ^ vec_broadcast(last);
    }
}

/* One copy of each direction serves every mode. */
NEVER_INLINE void sliced_batch(const void *schedule, bool encrypting, vec blocks[SLICED_VECTORS])
{
    if (encrypting)
        sliced_crypt(schedule, true, blocks);
    else
        sliced_crypt(schedule, false, blocks);
}

ALWAYS_INLINE void store_batch(uint8_t *out, const uint8_t *mask, size_t at,
                               const vec batch[SLICED_VECTORS])
{
    UNROLLED
    for (size_t i = 0; i < SLICED_VECTORS; i++)
        vec_store_masked(out, mask, at + i * VEC_BYTES, batch[i]);
}

ALWAYS_INLINE void sliced_blocks(const void *schedule, bool encrypting, uint8_t *out,
                                 const uint8_t *in, const uint8_t *mask, size_t blocks)
{
    vec batch[SLICED_VECTORS];
    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += sizeof batch) {
        UNROLLED
        for (size_t i = 0; i < SLICED_VECTORS; i++)
            batch[i] = vec_opaque(vec_load(in + at + i * VEC_BYTES));
        sliced_batch(schedule, encrypting, batch);
        store_batch(out, mask, at, batch);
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

/* Adds a small number to each lane as a 128-bit integer. */
ALWAYS_INLINE vec64 add128(vec64 x, vec64 small)
{
    const vec64 sum = x + small, carry = (x & ~sum) >> 63;
    return sum + (vec64)vec_zip_low((vec){0}, (vec)carry, 8);
}

static void sliced_ctr(const void *schedule, const uint8_t *counter, uint8_t *out,
                       const uint8_t *in, size_t blocks)
{
    const vec64 lane_numbers = vec_ramp64() >> 1 & vec_repeat_pair(UINT64_MAX, 0);
    const vec64 first = (vec64)vec_reverse_lanes(vec_broadcast(counter));
    vec64 offsets = lane_numbers;
    vec batch[SLICED_VECTORS];

    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += sizeof batch) {
        UNROLLED
        for (size_t i = 0; i < SLICED_VECTORS; i++) {
            batch[i] = vec_reverse_lanes((vec)add128(first, offsets));
            offsets = (vec64)vec_opaque((vec)(offsets + vec_repeat_pair(VEC_LANES, 0)));
        }
        sliced_batch(schedule, true, batch);
        store_batch(out, in, at, batch);
    }
}

/* Multiplies each lane by x^power in XTS's field, for a power from 1 to 56. */
ALWAYS_INLINE vec64 advance_tweaks(vec64 tweaks, unsigned power)
{
    const vec64 carries = (vec64)vec_swap_words((vec)(tweaks >> (64 - power)));
    const vec64 overflow = carries & vec_repeat_pair(UINT64_MAX, 0);
    return tweaks << power ^ carries ^ overflow << 1 ^ overflow << 2 ^ overflow << 7;
}

static void sliced_xts(const void *schedule, bool encrypting, uint8_t *tweak, uint8_t *out,
                       const uint8_t *in, size_t blocks)
{
    vec64 next = (vec64)vec_broadcast(tweak), tweaks[SLICED_VECTORS];
    vec batch[SLICED_VECTORS];

    UNROLLED
    for (size_t lane = 1; lane < VEC_LANES; lane++) {
        const vec64 later = (vec64)(vec_ramp64() >= 2 * lane);
        next = (next & ~later) | (advance_tweaks(next, 1) & later);
    }
    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += sizeof batch) {
        UNROLLED
        for (size_t i = 0; i < SLICED_VECTORS; i++) {
            /* Four steps at a time make four short dependency chains out of one long one. */
            tweaks[i] = i == 0  ? next
                        : i < 4 ? advance_tweaks(next, i * VEC_LANES)
                                : advance_tweaks(tweaks[i - 4], 4 * VEC_LANES);
            batch[i] = vec_load(in + at + i * VEC_BYTES) ^ (vec)tweaks[i];
        }
        next = advance_tweaks(tweaks[SLICED_VECTORS - 1], VEC_LANES);
        sliced_batch(schedule, encrypting, batch);
        store_batch(out + at, (const uint8_t *)tweaks, 0, batch);
    }
    vec_store_lane(tweak, (vec)next);
}
