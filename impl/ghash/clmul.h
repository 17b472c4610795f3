/*
 * GHASH and POLYVAL on carry-less multiplication: a block to each lane, and one reduction for 16
 * blocks. The includer first includes a header of impl/vector/ that defines vec_clmul.
 */
#pragma once

#include "impl/ghash/ghash.h"

/* An unreduced sum of products. `middle` overlaps half of each of the others. */
struct product {
    vec low, middle, high;
};

ALWAYS_INLINE void add_product(struct product *sum, vec a, vec b)
{
    sum->low = vec_opaque(sum->low ^ vec_clmul(a, false, b, false));
    sum->middle =
        vec_opaque(sum->middle ^ vec_clmul(a, false, b, true) ^ vec_clmul(a, true, b, false));
    sum->high = vec_opaque(sum->high ^ vec_clmul(a, true, b, true));
}

/* Divides each lane by x^128, a word at a time. */
ALWAYS_INLINE vec reduce(struct product sum)
{
    const vec modulus = (vec)vec_repeat64(0xc200000000000000);
    sum.middle ^= vec_swap_words(sum.low) ^ vec_clmul(sum.low, false, modulus, false);
    return sum.high ^ vec_swap_words(sum.middle) ^ vec_clmul(sum.middle, false, modulus, false);
}

static void clmul_expand(struct ghash_key *key)
{
    for (size_t power = 2; power <= GHASH_POWERS; power++) {
        struct product product = {0};
        add_product(&product, vec_broadcast(key->powers[GHASH_POWERS - power / 2]),
                    vec_broadcast(key->powers[GHASH_POWERS - (power + 1) / 2]));
        vec_store_lane(key->powers[GHASH_POWERS - power], reduce(product));
    }
}

/* All ones in the first lane. */
ALWAYS_INLINE vec first_lane(void)
{
    return (vec)(vec_ramp8() < 16);
}

ALWAYS_INLINE vec in_order(vec blocks, bool reversed)
{
    return reversed ? vec_reverse_lanes(blocks) : blocks;
}

/* From 1 to 16 blocks. `state` and the result are the same in every lane. */
ALWAYS_INLINE vec absorb_group(const struct ghash_key *key, vec state, const uint8_t *data,
                               size_t blocks, bool reversed)
{
    /* Keeps the compiler from copying the powers to the stack ahead of the caller's loop. */
    __asm__ volatile("" : "+r"(key));
    const uint64_t(*powers)[2] = key->powers + GHASH_POWERS - blocks;
    struct product sum = {0};
    size_t left = blocks;

    /* Last block first, so that only one product waits for the state. */
    state &= first_lane();
    for (; left % VEC_LANES != 0; left--) {
        const vec block = vec_broadcast(data + (left - 1) * GHASH_BLOCK) & first_lane();
        add_product(&sum, in_order(block, reversed) ^ (left == 1 ? state : (vec){0}),
                    vec_broadcast(powers[left - 1]));
    }
    _Pragma("GCC unroll 16") for (; left > 0; left -= VEC_LANES)
    {
        const size_t first = left - VEC_LANES;
        add_product(&sum,
                    in_order(vec_load(data + first * GHASH_BLOCK), reversed) ^
                        (first == 0 ? state : (vec){0}),
                    vec_load(powers[first]));
    }
    return vec_fold_lanes(reduce(sum));
}

ALWAYS_INLINE void absorb(const struct ghash_key *key, uint8_t state[GHASH_BLOCK],
                          const uint8_t *data, size_t blocks, bool reversed)
{
    vec x = in_order(vec_broadcast(state), reversed);
    for (; blocks >= GHASH_POWERS;
         blocks -= GHASH_POWERS, data += (size_t)GHASH_POWERS * GHASH_BLOCK)
        x = absorb_group(key, x, data, GHASH_POWERS, reversed);
    if (blocks > 0)
        x = absorb_group(key, x, data, blocks, reversed);
    vec_store_lane(state, in_order(x, reversed));
}

static void clmul_ghash(const struct ghash_key *key, uint8_t state[GHASH_BLOCK],
                        const uint8_t *data, size_t blocks)
{
    absorb(key, state, data, blocks, true);
}

static void clmul_polyval(const struct ghash_key *key, uint8_t state[GHASH_BLOCK],
                          const uint8_t *data, size_t blocks)
{
    absorb(key, state, data, blocks, false);
}
