/*
 * The paper's vector-permute method, for serial modes and short inputs. One vector holds the even
 * nibbles of VEC_WORDS blocks and another the odd ones. The includer includes an instruction
 * set's header first.
 */
#pragma once

#include "impl/twine/twine.h"

enum {
    PERMUTE_BLOCKS = VEC_WORDS
};

ALWAYS_INLINE vec arrange_slots(vec x, const uint8_t order[TWINE_SLOTS])
{
    const uint64_t first = load_le64(order);
    return vec_shuffle(x, (vec)vec_repeat_pair(first, first + 0x0808080808080808));
}

ALWAYS_INLINE vec round_key(const struct twine_schedule *schedule, size_t round)
{
    return (vec)vec_repeat64(load_le64(schedule->round_keys[round]));
}

/* The next round key joins the other half early, which leaves two operations on the critical path.
 */
ALWAYS_INLINE void permute_encrypt_nibbles(const struct twine_schedule *schedule, vec *high,
                                           vec *low)
{
    static const uint8_t slot_of_pair[TWINE_SLOTS] = {0, 2, 6, 4, 3, 1, 5, 7};
    vec even = *high, odd = *low, keyed = even ^ round_key(schedule, 0);

    __asm__ volatile("" : "+r"(schedule));
    UNROLLED
    for (size_t round = 0; round < TWINE_ROUNDS - 1; round++) {
        const vec substituted = vec_look_up(twine_sbox, keyed);
        const vec fed = odd ^ substituted;
        keyed = vec_opaque(odd ^ round_key(schedule, round + 1)) ^ substituted;
        odd = arrange_slots(even, twine_half_shuffle[round % 4]);
        even = fed;
    }
    *high = arrange_slots(even, slot_of_pair);
    *low = arrange_slots(odd ^ vec_look_up(twine_sbox, keyed), slot_of_pair);
}

static void permute_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                            const uint8_t *mask, size_t blocks)
{
    for (size_t at = 0; at < blocks * TWINE_BLOCK; at += VEC_BYTES) {
        vec high = vec_high_nibbles(vec_load(in + at)), low = vec_low_nibbles(vec_load(in + at));
        permute_encrypt_nibbles(schedule, &high, &low);
        vec_store_masked(out, mask, at, vec_join_nibbles(high, low));
    }
}

static void permute_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                            const uint8_t *mask, size_t blocks)
{
    for (size_t at = 0; at < blocks * TWINE_BLOCK; at += VEC_BYTES) {
        const vec bytes = arrange_slots(vec_load(in + at), twine_slot_order[3]);
        vec even = vec_high_nibbles(bytes), odd = vec_low_nibbles(bytes);
        __asm__ volatile("" : "+r"(schedule));
        UNROLLED
        for (size_t round = TWINE_ROUNDS - 1; round > 0; round--) {
            const vec fed = odd ^ vec_look_up(twine_sbox, even ^ round_key(schedule, round));
            odd = even;
            even = arrange_slots(fed, twine_half_shuffle[(round - 1) % 4]);
        }
        odd ^= vec_look_up(twine_sbox, even ^ round_key(schedule, 0));
        vec_store_masked(out, mask, at, vec_join_nibbles(even, odd));
    }
}

/* The chaining value stays split into nibbles from one block to the next. */
__attribute__((unused)) static void permute_chain(const void *schedule, uint8_t *state,
                                                  uint8_t *out, const uint8_t *in, size_t blocks)
{
    const vec start = (vec)vec_repeat64(load_le64(state));
    vec high = vec_high_nibbles(start), low = vec_low_nibbles(start);

    for (size_t at = 0; at < blocks * TWINE_BLOCK; at += TWINE_BLOCK) {
        const vec block = (vec)vec_repeat64(load_le64(in + at));
        high ^= vec_high_nibbles(block);
        low ^= vec_low_nibbles(block);
        permute_encrypt_nibbles(schedule, &high, &low);
        if (out)
            store_le64(out + at, ((vec64)vec_join_nibbles(high, low))[0]);
    }
    store_le64(state, ((vec64)vec_join_nibbles(high, low))[0]);
}

/* `serial` is permute_chain, or NULL. */
#define PERMUTE_KERNEL(label, features, batch_cycles, serial)                                      \
    {                                                                                              \
        .name = (label), .needs = (features), .constant_time = true, .batch = PERMUTE_BLOCKS,      \
        .cycles = (batch_cycles), .stack = SMALL_STACK, .encrypt = permute_encrypt,                \
        .decrypt = permute_decrypt, .chain = (serial)                                              \
    }
