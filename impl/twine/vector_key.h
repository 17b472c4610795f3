/* TWINE's key schedule on two 16-byte vectors: nibbles 0 to 15 of the key state, and the rest. */
#pragma once

#include "impl/twine/key_steps.h"

struct key_state {
    vec front, back;
};

/* Byte i of the result is nibble from[i] of the state, or zero where from[i] is 128 or more. */
ALWAYS_INLINE vec gather(struct key_state state, vec from)
{
    const vec in_back = (vec)((from & 0x90) == 0x10), in_front = (vec)(from < 16);
    return vec_shuffle(state.front, from | ~in_front) |
           vec_shuffle(state.back, (from - 16) | ~in_back);
}

/* Where the nibble that ends a step at `position` was before the step's two rotations. */
ALWAYS_INLINE uint8_t before_rotation(size_t position, size_t nibbles)
{
    if (position >= nibbles)
        return 0x80;
    return (uint8_t)(position < nibbles - 4 ? position + 4 : (position + 1) % 4);
}

/* One half of the next state. Everything but the shuffles and XORs folds to constants. */
ALWAYS_INLINE vec key_step(struct key_state state, struct key_state substituted, size_t first,
                           size_t nibbles, uint8_t constant)
{
    vec moved = {0}, fed = {0}, constants = {0};
    UNROLLED
    for (size_t i = 0; i < 16; i++) {
        const uint8_t from = before_rotation(first + i, nibbles);
        moved[i] = from;
        fed[i] = from == 1 ? 0 : from == 4 ? 16 : from == 23 ? 30 : 0x80;
        constants[i] = from == 7 ? constant >> 3 : from == 19 ? constant & 7 : 0;
    }
    return (gather(state, moved) ^ constants) ^ gather(substituted, fed);
}

ALWAYS_INLINE void expand_key(struct twine_schedule *schedule, const uint8_t *key, size_t length)
{
    const uint8_t *taps = length == 10 ? twine_key_taps80 : twine_key_taps128;
    const uint64_t rest = length == 10 ? key[8] | (uint64_t)key[9] << 8 : load_le64(key + 8);
    const vec bytes = (vec)vec_repeat_pair(load_le64(key), rest);
    const vec high = vec_high_nibbles(bytes), low = vec_low_nibbles(bytes);
    struct key_state state = {vec_zip_low(high, low, 1), vec_zip_high(high, low, 1)};

    UNROLLED
    for (size_t round = 0; round < TWINE_ROUNDS; round++) {
        vec tapped = vec_repeat8(0x80);
        UNROLLED
        for (size_t slot = 0; slot < TWINE_SLOTS; slot++)
            tapped[slot] = taps[twine_slot_order[round % 4][slot]];
        store_le64(schedule->round_keys[round], ((vec64)gather(state, tapped))[0]);

        const struct key_state substituted = {vec_look_up(twine_sbox, state.front),
                                              vec_look_up(twine_sbox, state.back)};
        const uint8_t constant = twine_round_constants[round];
        state = (struct key_state){key_step(state, substituted, 0, 2 * length, constant),
                                   key_step(state, substituted, 16, 2 * length, constant)};
    }
}

static void vector_set_key(void *schedule, const uint8_t *key, size_t length)
{
    if (length == 10)
        expand_key(schedule, key, 10);
    else
        expand_key(schedule, key, 16);
}
