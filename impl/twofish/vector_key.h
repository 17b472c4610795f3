/*
 * Twofish's key setup on planes, in constant time: h runs on a vector of inputs at once.
 * The includer defines keyed_sbox(), and what planes.h asks for.
 */
#pragma once

#include "impl/twofish/planes.h"

enum {
    KEYED_PLANES = 4
};

/*
 * h after its first q and before its MDS matrix, on up to KEYED_PLANES planes of byte `byte`.
 * key[i] holds that byte of L_i.
 */
ALWAYS_INLINE void keyed_sbox(vec *planes, size_t count, size_t byte, const vec key[4],
                              size_t key_words);

/* h's inputs count up from 0, so their first q is its table, read in order. */
ALWAYS_INLINE vec first_q(size_t byte, size_t key_words, size_t input)
{
    return vec_load(twofish_q[twofish_q_choice[key_words][byte]] + input);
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
        for (size_t first = 0; first < 256; first += KEYED_PLANES * sizeof(vec)) {
            vec planes[KEYED_PLANES];
            UNROLLED
            for (size_t i = 0; i < KEYED_PLANES; i++)
                planes[i] = first_q(box, schedule->key_words, first + i * VEC_BYTES);
            keyed_sbox(planes, KEYED_PLANES, box, key, schedule->key_words);
            UNROLLED
            for (size_t i = 0; i < KEYED_PLANES; i++)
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
        vec key[4];
        vec planes[COUNT];
        for (size_t i = 0; i < schedule->key_words; i++)
            key[i] = vec_shuffle((vec)vec_repeat64(load_le64(bytes + 8 * i)),
                                 (vec)((vec16){0} + (uint16_t)(0x0400 + 0x0101 * byte)));
        UNROLLED
        for (size_t i = 0; i < COUNT; i++)
            planes[i] = vec_deal(first_q(byte, schedule->key_words, i * VEC_BYTES));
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

#define VECTOR_KEYING(features, stack_class)                                                       \
    {                                                                                              \
        .needs = (features), .constant_time = true, .stack = (stack_class),                        \
        .set_key = vector_set_key                                                                  \
    }
