/*
 * TWINE's key schedule on two 16-byte vectors: nibbles 0 to 15 of the key state, and the rest.
 * The includer first includes the header of an instruction set whose vectors are that wide.
 */
#pragma once

#include "impl/twine/key_steps.h"

struct key_state {
    vec front, back;
};

/* Shuffles that pick nibbles out of the two halves. An index past 31 picks a zero. */
ALWAYS_INLINE struct key_state picking(vec nibbles)
{
    return (struct key_state){nibbles | (vec)(nibbles > 15),
                              (nibbles - 16) | (vec)((nibbles & 0xf0) != 16)};
}

ALWAYS_INLINE vec pick(struct key_state state, struct key_state picks)
{
    return vec_shuffle(state.front, picks.front) ^ vec_shuffle(state.back, picks.back);
}

enum {
    NONE = 0x80
};

/* The old nibble that each new one is, after the two rotations of a step, by key size. */
static const uint8_t moved_from[2][32] = {
    {4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 1, 2, 3, 0},
    {4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
     20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 1,  2,  3,  0},
};

/* Old nibbles 1, 4 and 23 take the S-box values of nibbles 0, 16 and 30. */
ALWAYS_INLINE vec fed_from(vec moved)
{
    return ((vec)(moved == 4) & 16) | ((vec)(moved == 23) & 30) |
           ((vec)((moved != 1) & (moved != 4) & (moved != 23)) & NONE);
}

static void vector_set_key(void *schedule, const uint8_t *key, size_t length)
{
    struct twine_schedule *self = schedule;
    const bool is_long = length == 16;
    const uint64_t rest = is_long ? load_le64(key + 8) : key[8] | (uint64_t)key[9] << 8;
    const vec bytes = (vec)vec_repeat_pair(load_le64(key), rest);
    const vec high = vec_high_nibbles(bytes), low = vec_low_nibbles(bytes);
    struct key_state state = {vec_zip_low(high, low, 1), vec_zip_high(high, low, 1)};

    const vec front_from = vec_load(moved_from[is_long]),
              back_from = vec_load(moved_from[is_long] + 16);
    const struct key_state back_moves = picking(back_from);
    const struct key_state front_feeds = picking(fed_from(front_from)),
                           back_feeds = picking(fed_from(back_from));
    const vec taps = (vec)vec_repeat64(load_le64(is_long ? twine_key_taps128 : twine_key_taps80));
    struct key_state round_key_picks[4];

    for (size_t i = 0; i < 4; i++)
        round_key_picks[i] =
            picking(vec_shuffle(taps, (vec)vec_repeat64(load_le64(twine_slot_order[i]))));
    UNROLLED
    for (size_t round = 0; round < TWINE_ROUNDS; round++) {
        const struct key_state substituted = {vec_look_up(twine_sbox, state.front),
                                              vec_look_up(twine_sbox, state.back)};
        /* Old nibbles 7 and 19, which take the round constant, end up at 3 and 15. */
        const uint64_t constant = twine_round_constants[round];
        const vec constants = (vec)(vec64){constant >> 3 << 24, (constant & 7) << 56};

        store_le64(self->round_keys[round], ((vec64)pick(state, round_key_picks[round % 4]))[0]);
        /* With either key size the front half just slides, and is fed from the back half only. */
        state = (struct key_state){
            vec_opaque(vec_slide32(state.front, state.back) ^ constants) ^
                vec_shuffle(substituted.back, front_feeds.back),
            vec_opaque(pick(state, back_moves)) ^ pick(substituted, back_feeds),
        };
    }
}

#define VECTOR_KEYING(features)                                                                    \
    {                                                                                              \
        .needs = (features), .constant_time = true, .stack = MEDIUM_STACK,                         \
        .set_key = vector_set_key                                                                  \
    }
