/*
 * Twofish's key setup on planes, in constant time: h runs on a vector of inputs at once.
 * The includer first defines struct q_tables, and then the two functions declared here and what
 * planes.h asks for.
 */
#pragma once

#include "impl/twofish/planes.h"

enum {
    KEYED_PLANES = 4
};

ALWAYS_INLINE void derive_q_tables(struct q_tables *tables);

/*
 * h after its first q and before its MDS matrix, on up to KEYED_PLANES planes of byte `byte`. The
 * results are scaled as the stored S-boxes are. In each lane of `key`, bytes 2i and 2i + 1 hold
 * that byte of L_i, for even and for odd inputs. `is_uniform` says that they are equal.
 */
ALWAYS_INLINE void keyed_sbox(const struct q_tables *tables, vec *planes, size_t count, size_t byte,
                              vec key, bool is_uniform, size_t key_words);

/* Spreads L_i's two bytes of such a key over a plane. */
ALWAYS_INLINE vec key_plane(vec key, size_t i)
{
    static const uint32_t orders[4] = {0x01000100, 0x03020302, 0x05040504, 0x07060706};
    return vec_shuffle(key, (vec)vec_repeat32(orders[i]));
}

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
            add_mds_column(product, mds_multiples(vec_deal(vec_load(schedule->sboxes[box] + i))),
                           box);
            store_words(schedule->tables[box] + i, product);
        }
    }
}

ALWAYS_INLINE void build_sboxes(struct twofish_schedule *schedule, const struct q_tables *tables)
{
    vec order = (vec)vec_repeat64(0x0c0c080804040000);

    for (size_t box = 0; box < 4; box++, order += 1) {
        const vec key = vec_shuffle(vec_broadcast(schedule->sbox_key), order);
        for (size_t first = 0; first < 256; first += KEYED_PLANES * sizeof(vec)) {
            vec planes[KEYED_PLANES];
            UNROLLED
            for (size_t i = 0; i < KEYED_PLANES; i++)
                planes[i] = first_q(box, schedule->key_words, first + i * VEC_BYTES);
            keyed_sbox(tables, planes, KEYED_PLANES, box, key, true, schedule->key_words);
            UNROLLED
            for (size_t i = 0; i < KEYED_PLANES; i++)
                vec_store(schedule->sboxes[box] + first + i * VEC_BYTES, planes[i]);
        }
    }
}

ALWAYS_INLINE void build_subkeys(struct twofish_schedule *schedule, const struct q_tables *tables,
                                 const uint8_t *bytes)
{
    enum {
        COUNT = (TWOFISH_SUBKEYS + VEC_BYTES - 1) / VEC_BYTES
    };
    /* A short key's two halves overlap. */
    const vec front = vec_broadcast(bytes),
              back = vec_broadcast(bytes + 8 * schedule->key_words - 16);
    const vec rest = schedule->key_words == 3 ? vec_swap_words(back) : back;
    vec product[COUNT][4] = {0};
    uint32_t h[COUNT * VEC_BYTES];

    UNROLLED
    for (size_t byte = 0; byte < 4; byte++) {
        /* Even inputs take the even key words, and odd inputs the odd ones. */
        const vec order = (vec)vec_repeat32(0x0c080400 + 0x01010101 * byte);
        const vec key = vec_zip_low(vec_shuffle(front, order), vec_shuffle(rest, order), 4);
        vec planes[COUNT];
        UNROLLED
        for (size_t i = 0; i < COUNT; i++)
            planes[i] = vec_deal(first_q(byte, schedule->key_words, i * VEC_BYTES));
        keyed_sbox(tables, planes, COUNT, byte, key, false, schedule->key_words);
        UNROLLED
        for (size_t i = 0; i < COUNT; i++)
            add_mds_column(product[i], mds_multiples(planes[i]), byte);
    }
    UNROLLED
    for (size_t i = 0; i < COUNT; i++)
        store_words(h + i * VEC_BYTES, product[i]);
    twofish_set_subkeys(schedule, h);
}

static void vector_set_key(void *schedule, const uint8_t *key, size_t length)
{
    struct twofish_schedule *self = schedule;
    struct q_tables tables;

    twofish_set_sbox_key(self, key, length);
    derive_q_tables(&tables);
    build_subkeys(self, &tables, key);
    build_sboxes(self, &tables);
    self->build_tables = vector_build_tables;
}

#define VECTOR_KEYING(features, stack_class)                                                       \
    {                                                                                              \
        .needs = (features), .constant_time = true, .stack = (stack_class),                        \
        .set_key = vector_set_key                                                                  \
    }
