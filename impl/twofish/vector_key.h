/* Twofish's key setup on planes, in constant time: h runs on a vector of inputs at once. */
#pragma once

#include "impl/twofish/planes.h"

/* The nibbles of a plane, as the paper's a and b (4.3.5). */
struct nibbles {
    vec a, b;
};

/* a0, b0 to a1, b1, which is also a2, b2 to a3, b3. */
ALWAYS_INLINE struct nibbles mix(struct nibbles x)
{
    /* a XOR 8a, and ROR4(b, 1). */
    static const uint8_t of_a[16] = {0, 9, 2, 11, 4, 13, 6, 15, 8, 1, 10, 3, 12, 5, 14, 7};
    static const uint8_t of_b[16] = {0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15};
    return (struct nibbles){x.a ^ x.b, vec_look_up(of_a, x.a) ^ vec_look_up(of_b, x.b)};
}

ALWAYS_INLINE struct nibbles split(vec x)
{
    return (struct nibbles){vec_high_nibbles(x), vec_low_nibbles(x)};
}

/* One of q's two pairs of boxes, and what follows it, as look-ups that give the next a and b. */
struct q_step {
    struct nibbles from_a, from_b;
};

ALWAYS_INLINE struct nibbles apply(const struct q_step *step, struct nibbles x)
{
    return (struct nibbles){vec_shuffle(step->from_a.a, x.a) ^ vec_shuffle(step->from_b.a, x.b),
                            vec_shuffle(step->from_a.b, x.a) ^ vec_shuffle(step->from_b.b, x.b)};
}

/* h before its MDS matrix, on `count` planes of byte `byte`. key[i] holds that byte of L_i. */
ALWAYS_INLINE void keyed_sbox(vec *planes, size_t count, size_t byte, const vec key[4],
                              size_t key_words)
{
    const vec zero = {0};
    struct nibbles x[4];
    UNROLLED
    for (size_t i = 0; i < count; i++)
        x[i] = mix(split(planes[i]));

    for (size_t stage = key_words;; stage--) {
        const uint8_t(*t)[16] = twofish_t[twofish_q_choice[stage][byte]];
        const vec t0 = vec_broadcast(t[0]), t1 = vec_broadcast(t[1]);
        const vec t2 = vec_broadcast(t[2]), t3 = vec_broadcast(t[3]);

        /* The mixing is linear, so it folds into the boxes before it. */
        const struct q_step inner = {mix((struct nibbles){t0, zero}),
                                     mix((struct nibbles){zero, t1})};
        UNROLLED
        for (size_t i = 0; i < count; i++)
            x[i] = apply(&inner, x[i]);

        if (stage == 0) {
            UNROLLED
            for (size_t i = 0; i < count; i++)
                planes[i] = vec_join_nibbles(vec_shuffle(t3, x[i].b), vec_shuffle(t2, x[i].a));
            return;
        }
        /* q swaps the nibbles on the way out. */
        const struct q_step outer = {mix((struct nibbles){zero, t2}),
                                     mix((struct nibbles){t3, zero})};
        const struct nibbles mixed_key = mix(split(key[stage - 1]));
        UNROLLED
        for (size_t i = 0; i < count; i++) {
            x[i] = apply(&outer, x[i]);
            x[i].a ^= mixed_key.a;
            x[i].b ^= mixed_key.b;
        }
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

ALWAYS_INLINE void build_sboxes(struct twofish_schedule *schedule)
{
    for (size_t box = 0; box < 4; box++) {
        vec key[4];
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            key[i] = vec_repeat8((uint8_t)(schedule->sbox_key[i] >> 8 * box));
        for (size_t first = 0; first < 256; first += 4 * sizeof(vec)) {
            vec planes[4];
            UNROLLED
            for (size_t i = 0; i < 4; i++)
                planes[i] = vec_ramp8() + (uint8_t)(first + i * VEC_BYTES);
            keyed_sbox(planes, 4, box, key, schedule->key_words);
            UNROLLED
            for (size_t i = 0; i < 4; i++)
                vec_store(schedule->sboxes[box] + first + i * VEC_BYTES, planes[i]);
        }
    }
}

ALWAYS_INLINE void build_subkeys(struct twofish_schedule *schedule, const uint8_t *bytes)
{
    enum {
        COUNT = (TWOFISH_SUBKEYS + VEC_BYTES - 1) / VEC_BYTES
    };
    vec product[COUNT][4] = {0};
    uint32_t h[COUNT * VEC_BYTES];

    UNROLLED
    for (size_t byte = 0; byte < 4; byte++) {
        /* Even inputs take the even key words, and odd inputs the odd ones. */
        vec key[4], planes[COUNT];
        for (size_t i = 0; i < schedule->key_words; i++)
            key[i] = vec_zip_low(vec_repeat8(bytes[8 * i + byte]),
                                 vec_repeat8(bytes[8 * i + 4 + byte]), 1);
        UNROLLED
        for (size_t i = 0; i < COUNT; i++)
            planes[i] = vec_deal(vec_ramp8() + (uint8_t)(i * VEC_BYTES));
        keyed_sbox(planes, COUNT, byte, key, schedule->key_words);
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
    twofish_set_sbox_key(self, key, length);
    build_subkeys(self, key);
    build_sboxes(self);
    self->build_tables = vector_build_tables;
}
