/*
 * Constant-time Twofish with the least latency, for serial modes and short inputs. One vector
 * holds R0 and R1 of two blocks and another their R2 and R3, repeated in every lane.
 * The includer defines what planes.h asks for.
 */
#pragma once

#include "impl/twofish/planes.h"

enum {
    SERIAL_BLOCKS = 2
};

/* Rotates the first or the second word of each block, and leaves the other. */
ALWAYS_INLINE vec32 rotate_one(vec32 x, bool second, bool left)
{
    const vec32 chosen = (vec32)vec_repeat64(second ? 0xffffffff00000000 : 0xffffffff);
    const vec32 kept = (x & ~chosen), moving = x & chosen;
    return kept | (left ? vec_rotl1(moving) : vec_rotr1(moving));
}

ALWAYS_INLINE vec32 serial_round(const struct twofish_schedule *schedule, bool encrypting,
                                 size_t round, vec32 from, vec32 to)
{
    const vec32 t =
        mds_words(substitute_words(schedule, arrange_pairs((vec)from, 0x0605040703020100)));
    const vec32 subkeys = (vec32)vec_repeat64(
        load_le64((const uint8_t *)(schedule->subkeys + TWOFISH_ROUND_KEYS + 2 * round)));
    /* (T0, T1) + (T1, T1) + (0, T0) is the PHT. */
    const vec32 second_twice = (vec32)arrange_pairs((vec)t, 0x0706050407060504);
    const vec32 f = (vec32)vec_opaque((vec)(t + subkeys)) + second_twice + (vec32)((vec64)t << 32);
    return rotate_one(rotate_one(to, encrypting, true) ^ f, !encrypting, false);
}

ALWAYS_INLINE void serial_crypt(const struct twofish_schedule *schedule, bool encrypting, vec *a,
                                vec *b)
{
    const vec first = vec_broadcast(schedule->subkeys + (encrypting ? 0 : TWOFISH_OUTPUT_KEYS));
    const vec last = vec_broadcast(schedule->subkeys + (encrypting ? TWOFISH_OUTPUT_KEYS : 0));
    vec32 from = (vec32)vec_zip_low(*a ^ first, *b ^ first, 8);
    vec32 to = (vec32)vec_zip_high(*a ^ first, *b ^ first, 8);

    for (size_t i = 0; i < TWOFISH_ROUNDS; i++) {
        /* Keeps the compiler from copying the S-boxes to the stack ahead of the loop. */
        __asm__ volatile("" : "+r"(schedule));
        const vec32 fed = serial_round(schedule, encrypting, encrypting ? i : 15 - i, from, to);
        to = from;
        from = fed;
    }
    *a = vec_zip_low((vec)to, (vec)from, 8) ^ last;
    *b = vec_zip_high((vec)to, (vec)from, 8) ^ last;
}

ALWAYS_INLINE void serial_blocks(const void *schedule, bool encrypting, uint8_t *out,
                                 const uint8_t *in, const uint8_t *mask, size_t blocks)
{
    for (size_t i = 0; i < blocks; i += SERIAL_BLOCKS) {
        const size_t at_a = i * TWOFISH_BLOCK, at_b = at_a + TWOFISH_BLOCK;
        vec a = vec_broadcast(in + at_a), b = vec_broadcast(in + at_b);
        serial_crypt(schedule, encrypting, &a, &b);
        vec_store_lane(out + at_a, mask ? a ^ vec_broadcast(mask + at_a) : a);
        vec_store_lane(out + at_b, mask ? b ^ vec_broadcast(mask + at_b) : b);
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

static void serial_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                         size_t blocks)
{
    vec x = vec_broadcast(state);
    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += TWOFISH_BLOCK) {
        x ^= vec_broadcast(in + at);
        vec unused = x;
        serial_crypt(schedule, true, &x, &unused);
        if (out)
            vec_store_lane(out + at, x);
    }
    vec_store_lane(state, x);
}

#define SERIAL_KERNEL(label, features, batch_cycles)                                               \
    {                                                                                              \
        .name = (label), .needs = (features), .constant_time = true, .batch = SERIAL_BLOCKS,       \
        .cycles = (batch_cycles), .stack = MEDIUM_STACK, .prepare = PREPARE_SBOXES,                \
        .encrypt = serial_encrypt, .decrypt = serial_decrypt, .chain = serial_chain                \
    }
