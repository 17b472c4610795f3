/* The keyed_sbox() of vector_key.h from the 4-bit boxes, for CPUs whose look-ups have 16 entries.
 */
#pragma once

#include "impl/twofish/vector_key.h"

/*
 * q mixes a byte's nibbles a and b into a XOR b and L(a) XOR ROR4(b, 1), where L(a) is a XOR 8a
 * (4.3.5). The planes here carry L of the second nibble instead, which L itself undoes. Both
 * nibbles then have a as a term, and a pair of boxes with its mixing takes three look-ups.
 */
struct mixed {
    vec first, second;
};

ALWAYS_INLINE vec l_of(vec a)
{
    static const uint8_t l[16] = {0, 9, 2, 11, 4, 13, 6, 15, 8, 1, 10, 3, 12, 5, 14, 7};
    return vec_look_up(l, a);
}

/* The terms that b gives. */
ALWAYS_INLINE struct mixed mix_low(vec b)
{
    static const uint8_t ror4[16] = {0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15};
    return (struct mixed){b, l_of(vec_look_up(ror4, b))};
}

ALWAYS_INLINE struct mixed mix_bytes(vec x)
{
    const struct mixed low = mix_low(vec_low_nibbles(x));
    return (struct mixed){vec_high_nibbles(x) ^ low.first, vec_high_nibbles(x) ^ low.second};
}

/* Two boxes, which give the next a and b, and the mixing after them. */
struct q_step {
    vec high;
    struct mixed low;
};

/* The two steps of q0, and of q1. */
struct q_steps {
    struct q_step inner[2], outer[2];
};

ALWAYS_INLINE void derive_q_steps(struct q_steps *steps)
{
    const vec undo_l = l_of(vec_low_nibbles(vec_ramp8()));
    for (size_t q = 0; q < 2; q++) {
        const uint8_t(*t)[16] = twofish_t[q];
        steps->inner[q] = (struct q_step){vec_broadcast(t[0]), mix_low(vec_look_up(t[1], undo_l))};
        /* q swaps the nibbles on the way out. */
        steps->outer[q] = (struct q_step){vec_look_up(t[3], undo_l), mix_low(vec_broadcast(t[2]))};
    }
}

ALWAYS_INLINE struct mixed take_step(const struct q_step *step, vec for_high, vec for_low)
{
    const vec a = vec_shuffle(step->high, for_high);
    return (struct mixed){a ^ vec_shuffle(step->low.first, for_low),
                          a ^ vec_shuffle(step->low.second, for_low)};
}

ALWAYS_INLINE void keyed_sbox(vec *planes, size_t count, size_t byte, const vec key[4],
                              size_t key_words)
{
    const size_t last_q = twofish_q_choice[0][byte];
    struct q_steps steps;
    struct mixed x[KEYED_PLANES];

    derive_q_steps(&steps);
    UNROLLED
    for (size_t i = 0; i < count; i++)
        x[i] = mix_bytes(planes[i] ^ key[key_words - 1]);
    NOT_UNROLLED
    for (size_t stage = key_words - 1; stage > 0; stage--) {
        const size_t q = twofish_q_choice[stage][byte];
        const struct mixed mixed_key = mix_bytes(key[stage - 1]);
        UNROLLED
        for (size_t i = 0; i < count; i++) {
            x[i] = take_step(&steps.inner[q], x[i].first, x[i].second);
            x[i] = take_step(&steps.outer[q], x[i].second, x[i].first);
            x[i].first ^= mixed_key.first;
            x[i].second ^= mixed_key.second;
        }
    }
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        x[i] = take_step(&steps.inner[last_q], x[i].first, x[i].second);
        planes[i] = vec_join_nibbles(vec_shuffle(steps.outer[last_q].high, x[i].second),
                                     vec_shuffle(steps.outer[last_q].low.first, x[i].first));
    }
}
