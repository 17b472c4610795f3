/* Twofish's key setup on planes, in constant time: h runs on a vector of inputs at once. */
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

/* h before its MDS matrix, on `count` planes of byte `byte`. key[i] holds that byte of L_i. */
ALWAYS_INLINE void keyed_sbox(const struct q_steps *steps, vec *planes, size_t count, size_t byte,
                              const struct mixed key[4], size_t key_words)
{
    const size_t last_q = twofish_q_choice[0][byte];
    struct mixed x[4];

    UNROLLED
    for (size_t i = 0; i < count; i++)
        x[i] = mix_bytes(planes[i]);
    NOT_UNROLLED
    for (size_t stage = key_words; stage > 0; stage--) {
        const size_t q = twofish_q_choice[stage][byte];
        UNROLLED
        for (size_t i = 0; i < count; i++) {
            x[i] = take_step(&steps->inner[q], x[i].first, x[i].second);
            x[i] = take_step(&steps->outer[q], x[i].second, x[i].first);
            x[i].first ^= key[stage - 1].first;
            x[i].second ^= key[stage - 1].second;
        }
    }
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        x[i] = take_step(&steps->inner[last_q], x[i].first, x[i].second);
        planes[i] = vec_join_nibbles(vec_shuffle(steps->outer[last_q].high, x[i].second),
                                     vec_shuffle(steps->outer[last_q].low.first, x[i].first));
    }
}

/* Stores the words whose bytes are in the planes, in the order that they had before vec_deal(). */
ALWAYS_INLINE void store_words(uint32_t *out, vec planes[4])
{
    vec32 words[4];
    planes_to_words(words, planes);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        vec_store(out + i * VEC_BYTES / 4, (vec)words[i]);
}

static void vector_build_tables(struct twofish_schedule *schedule)
{
    UNROLLED
    for (size_t box = 0; box < 4; box++) {
        for (size_t i = 0; i < 256; i += VEC_BYTES) {
            vec product[4] = {0};
            add_mds_column(product, vec_deal(vec_load(schedule->sboxes[box] + i)), box);
            store_words(schedule->tables[box] + i, product);
        }
    }
}

ALWAYS_INLINE void build_sboxes(struct twofish_schedule *schedule, const struct q_steps *steps)
{
    for (size_t box = 0; box < 4; box++) {
        struct mixed key[4];
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            key[i] = mix_bytes(vec_repeat8((uint8_t)(schedule->sbox_key[i] >> 8 * box)));
        for (size_t first = 0; first < 256; first += 4 * sizeof(vec)) {
            vec planes[4];
            UNROLLED
            for (size_t i = 0; i < 4; i++)
                planes[i] = vec_ramp8() + (uint8_t)(first + i * VEC_BYTES);
            keyed_sbox(steps, planes, 4, box, key, schedule->key_words);
            UNROLLED
            for (size_t i = 0; i < 4; i++)
                vec_store(schedule->sboxes[box] + first + i * VEC_BYTES, planes[i]);
        }
    }
}

ALWAYS_INLINE void build_subkeys(struct twofish_schedule *schedule, const struct q_steps *steps,
                                 const uint8_t *bytes)
{
    enum {
        COUNT = (TWOFISH_SUBKEYS + VEC_BYTES - 1) / VEC_BYTES
    };
    vec product[COUNT][4] = {0};
    uint32_t h[COUNT * VEC_BYTES];

    UNROLLED
    for (size_t byte = 0; byte < 4; byte++) {
        /* Even inputs take the even key words, and odd inputs the odd ones. */
        struct mixed key[4];
        vec planes[COUNT];
        for (size_t i = 0; i < schedule->key_words; i++)
            key[i] = mix_bytes(vec_shuffle((vec)vec_repeat64(load_le64(bytes + 8 * i)),
                                           (vec)((vec16){0} + (uint16_t)(0x0400 + 0x0101 * byte))));
        UNROLLED
        for (size_t i = 0; i < COUNT; i++)
            planes[i] = vec_deal(vec_ramp8() + (uint8_t)(i * VEC_BYTES));
        keyed_sbox(steps, planes, COUNT, byte, key, schedule->key_words);
        UNROLLED
        for (size_t i = 0; i < COUNT; i++)
            add_mds_column(product[i], planes[i], byte);
    }
    UNROLLED
    for (size_t i = 0; i < COUNT; i++)
        store_words(h + i * VEC_BYTES, product[i]);
    twofish_set_subkeys(schedule, h);
}

static void vector_set_key(void *schedule, const uint8_t *key, size_t length)
{
    struct twofish_schedule *self = schedule;
    struct q_steps steps;

    twofish_set_sbox_key(self, key, length);
    derive_q_steps(&steps);
    build_subkeys(self, &steps, key);
    build_sboxes(self, &steps);
    self->build_tables = vector_build_tables;
}
