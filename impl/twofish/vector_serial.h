/*
 * Constant-time Twofish with the least latency, for serial modes. A lane holds a half of a block,
 * as R0 R0 R1 R1, so that a 64-bit shift can rotate a word. The includer defines g_of_half().
 */
#pragma once

#include "impl/twofish/planes.h"

/* g of the doubled words R0 R0 R1 R1 in each lane, once rotated by `turns`: T0 T0 T1 T1. */
ALWAYS_INLINE vec32 g_of_half(const struct twofish_schedule *schedule, vec32 half,
                              struct turns turns);

/* The first or the second half of each block, with each word twice. */
ALWAYS_INLINE vec32 half_of(vec blocks, bool second)
{
    return (vec32)(second ? vec_zip_high(blocks, blocks, 4) : vec_zip_low(blocks, blocks, 4));
}

ALWAYS_INLINE vec32 rotate_half(vec32 half, struct turns turns)
{
    return vec_double_even_words(vec_rotr_doubled(half, turns.r0, turns.r1));
}

/* The whole cipher but its whitening, on halves that are still owed their rotation. */
ALWAYS_INLINE void serial_rounds(const struct twofish_schedule *schedule, bool encrypting,
                                 vec32 halves[2])
{
    const struct rotations rotations = twofish_rotations(encrypting);
    const vec32 second = (vec32)vec_repeat_pair(0, UINT64_MAX);
    vec32 from = halves[0], before = halves[1];

    NOT_UNROLLED
    for (size_t turn = 0; turn < TWOFISH_ROUNDS; turn++) {
        const vec32 to = rotate_half(before, rotations.before_xor);
        const vec32 subkeys = half_of(
            (vec)vec_repeat64(load_le64((const uint8_t *)round_keys(schedule, encrypting, turn))),
            false);
        /* Keeps the compiler from copying the S-boxes to the stack ahead of the loop. */
        __asm__ volatile("" : "+r"(schedule));
        const vec32 t = g_of_half(schedule, from, rotations.before_g);
        /* (T0, T1) + (T1, T0) + (0, T1) is the PHT. */
        const vec32 sum = (vec32)vec_opaque((vec)(t + subkeys)) + (vec32)vec_swap_words((vec)t);
        before = from;
        from = to ^ ((vec32)vec_opaque((vec)sum) + (t & second));
    }
    halves[0] = before;
    halves[1] = from;
}

/* A block's halves as the rounds take them, and back. */
ALWAYS_INLINE void split_block(vec32 halves[2], vec block, bool encrypting)
{
    UNROLLED
    for (size_t i = 0; i < 2; i++)
        halves[i] = rotate_half(half_of(block, i), twofish_rotations(encrypting).on_entry);
}

ALWAYS_INLINE vec join_halves(const vec32 halves[2], bool encrypting)
{
    const struct turns owed = twofish_rotations(encrypting).owed;
    const vec first = (vec)vec_rotr_doubled(halves[0], owed.r0, owed.r1);
    const vec second = (vec)vec_rotr_doubled(halves[1], owed.r0, owed.r1);
    return vec_zip_low(vec_zip_low(first, second, 4), vec_zip_high(first, second, 4), 4);
}

ALWAYS_INLINE void serial_blocks(const struct twofish_schedule *schedule, bool encrypting,
                                 uint8_t *out, const uint8_t *in, const uint8_t *mask,
                                 size_t blocks)
{
    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += TWOFISH_BLOCK) {
        const vec block = vec_broadcast(in + at);
        vec32 halves[2];
        split_block(halves, block ^ vec_broadcast(input_keys(schedule, encrypting)), encrypting);
        serial_rounds(schedule, encrypting, halves);
        const vec result =
            join_halves(halves, encrypting) ^ vec_broadcast(input_keys(schedule, !encrypting));
        vec_store_lane(out + at, mask ? result ^ vec_broadcast(mask + at) : result);
    }
}

static void serial_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                           const uint8_t *mask, size_t blocks)
{
    serial_blocks(schedule, true, out, in, mask, blocks);
}

static void serial_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                           const uint8_t *mask, size_t blocks)
{
    serial_blocks(schedule, false, out, in, mask, blocks);
}

/*
 * A block's first half is finished a round before its second. The halves stay apart from one block
 * to the next, so that the next block's first round overlaps this one's last.
 */
static void serial_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                         size_t blocks)
{
    const vec first_keys = vec_broadcast(input_keys(schedule, true));
    const vec last_keys = vec_broadcast(input_keys(schedule, false));
    vec result = vec_broadcast(state);
    vec32 halves[2], added[2];

    split_block(halves, result ^ last_keys, true);
    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += TWOFISH_BLOCK) {
        split_block(added, vec_broadcast(in + at) ^ first_keys ^ last_keys, true);
        halves[0] ^= added[0];
        halves[1] ^= added[1];
        serial_rounds(schedule, true, halves);
        result = join_halves(halves, true) ^ last_keys;
        if (out)
            vec_store_lane(out + at, result);
    }
    vec_store_lane(state, result);
}

#define SERIAL_KERNEL(label, features, batch_cycles)                                               \
    {                                                                                              \
        .name = (label), .needs = (features), .constant_time = true, .batch = 1,                   \
        .cycles = (batch_cycles), .stack = SMALL_STACK, .prepare = PREPARE_SBOXES,                 \
        .encrypt = serial_encrypt, .decrypt = serial_decrypt, .chain = serial_chain                \
    }
