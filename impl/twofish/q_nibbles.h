/* The keyed_sbox() of vector_key.h from the 4-bit boxes, for CPUs whose look-ups have 16 entries.
 */
#pragma once

#include "impl/twofish/planes.h"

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
    return (struct mixed){b, vec_shuffle(l_of(vec_broadcast(ror4)), b)};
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

/* The two steps of q0 and of q1, and the outer one again for the end of h, where it gives bytes. */
struct q_tables {
    struct q_step inner[2], outer[2];
    vec last_high[2], last_low[2];
};

#include "impl/twofish/vector_key.h"

ALWAYS_INLINE void derive_q_tables(struct q_tables *tables)
{
    /* A low nibble divided by x^2, as planes.h wants. A high one just moves down. */
    static const uint8_t over_x2[16] = {0x00, 0x5a, 0xb4, 0xee, 0x01, 0x5b, 0xb5, 0xef,
                                        0x02, 0x58, 0xb6, 0xec, 0x03, 0x59, 0xb7, 0xed};
    const vec undo_l = l_of(vec_low_nibbles(vec_ramp8()));
    for (size_t q = 0; q < 2; q++) {
        const uint8_t(*t)[16] = twofish_t[q];
        tables->inner[q] = (struct q_step){vec_broadcast(t[0]), mix_low(vec_look_up(t[1], undo_l))};
        /* q swaps the nibbles on the way out. */
        tables->outer[q] = (struct q_step){vec_look_up(t[3], undo_l), mix_low(vec_broadcast(t[2]))};
        tables->last_high[q] = (vec)((vec16)tables->outer[q].high << 2);
        tables->last_low[q] = vec_look_up(over_x2, tables->outer[q].low.first);
    }
}

ALWAYS_INLINE struct mixed take_step(const struct q_step *step, vec for_high, vec for_low)
{
    const vec a = vec_shuffle(step->high, for_high);
    return (struct mixed){a ^ vec_shuffle(step->low.first, for_low),
                          a ^ vec_shuffle(step->low.second, for_low)};
}

/* Mixing is linear, so a key is added in mixed form. */
ALWAYS_INLINE struct mixed add_key(struct mixed x, struct mixed key, size_t i)
{
    return (struct mixed){x.first ^ key_plane(key.first, i), x.second ^ key_plane(key.second, i)};
}

ALWAYS_INLINE void keyed_sbox(const struct q_tables *tables, vec *planes, size_t count, size_t byte,
                              vec key, bool is_uniform, size_t key_words)
{
    const size_t last_q = twofish_q_choice[0][byte];
    const struct mixed mixed_key = mix_bytes(key);
    struct mixed x[KEYED_PLANES];

    UNROLLED
    for (size_t i = 0; i < count; i++)
        x[i] = mix_bytes(planes[i] ^ key_plane(key, key_words - 1));
    NOT_UNROLLED
    for (size_t stage = key_words - 1; stage > 0; stage--) {
        const size_t q = twofish_q_choice[stage][byte];
        /* A key that is the same for every input goes into the table, once for all planes. */
        const struct q_step outer = {
            tables->outer[q].high, is_uniform ? add_key(tables->outer[q].low, mixed_key, stage - 1)
                                              : tables->outer[q].low};
        UNROLLED
        for (size_t i = 0; i < count; i++) {
            x[i] = take_step(&tables->inner[q], x[i].first, x[i].second);
            x[i] = take_step(&outer, x[i].second, x[i].first);
            if (!is_uniform)
                x[i] = add_key(x[i], mixed_key, stage - 1);
        }
    }
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        x[i] = take_step(&tables->inner[last_q], x[i].first, x[i].second);
        planes[i] = vec_shuffle(tables->last_high[last_q], x[i].second) ^
                    vec_shuffle(tables->last_low[last_q], x[i].first);
    }
}
