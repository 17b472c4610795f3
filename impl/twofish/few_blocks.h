/*
 * Constant-time Twofish on four or eight blocks, for vectors of two lanes. Both lanes hold the same
 * blocks and serve different S-boxes, so four blocks take no more look-ups than one does.
 */
#pragma once

#include "impl/twofish/look_up_pshufb.h"
#include "impl/twofish/mds_words.h"

enum {
    GROUP_BLOCKS = 4,
    MAX_GROUPS = 2,
};

/* The same word of a group's four blocks, for each word of a half. */
struct group_half {
    vec32 r0, r1;
};

/*
 * Gives each lane the bytes of `words` for its first S-box in word `first`, and those for its
 * second in word `second`. The other two words are zero. `turn` rotates left by that many bytes.
 */
ALWAYS_INLINE vec gather_bytes(vec32 words, size_t turn, size_t first, size_t second)
{
    vec32 order = vec_repeat32(0x80808080);
    UNROLLED
    for (size_t box = 0; box < 4; box++)
        order[4 * (box % 2) + (box < 2 ? first : second)] =
            0x0c080400 + 0x01010101 * ((box - turn) % 4);
    return vec_fence(vec_shuffle((vec)words, (vec)order));
}

/* The inputs of the lanes' first S-boxes fill the low halves, and those of their second the high.
 */
ALWAYS_INLINE vec gather_half(struct group_half half)
{
    return gather_bytes(half.r0, 0, 0, 2) | gather_bytes(half.r1, 1, 1, 3);
}

ALWAYS_INLINE void g_of_four(const struct twofish_schedule *schedule, struct group_half *t, vec x)
{
    static const uint32_t places[2][4] = {{0, 1, 2, 3}, {4, 5, 6, 7}}, offsets[4] = {0, 0, 8, 8};
    vec y[BOX_VECTORS];

    substitute_in_every_box(schedule, y, x);
    t->r0 = mds_words(y, places[0], offsets);
    t->r1 = mds_words(y, places[1], offsets);
}

/* A step shorter than mds_multiples(), but off by 0xbb, 0xbb and 0xd2. */
ALWAYS_INLINE struct mds_multiples offset_multiples(vec y)
{
    const vec by_x = vec_xor(y + y, vec_unless_top(y, 0x69));
    const vec by_01 = vec_xor(by_x + by_x, vec_unless_top(by_x, 0x69));
    return (struct mds_multiples){by_01, by_01 ^ y, by_01 ^ vec_opaque(by_x ^ y)};
}

/* With sixteen inputs to each S-box, the MDS product is cheaper on planes. */
ALWAYS_INLINE void g_of_eight(const struct twofish_schedule *schedule, struct group_half t[2],
                              const vec x[2])
{
    /* The offsets cancel in every row but the first, which has only one EF. */
    vec shares[VEC_LANES][4] = {{vec_repeat8(0xbb ^ 0xd2)}}, product[4];
    vec32 words[4];

    UNROLLED
    for (size_t box = 0; box < 4; box += VEC_LANES) {
        vec y = box == 0 ? vec_zip_low(x[0], x[1], 8) : vec_zip_high(x[0], x[1], 8);
        look_up(schedule, box, true, &y, 1, y);
        const struct mds_multiples multiples = offset_multiples(y);
        add_mds_column(shares[0], multiples, box);
        add_mds_column(shares[1], multiples, box + 1);
    }
    UNROLLED
    for (size_t row = 0; row < 4; row++)
        product[row] = vec_fold_lanes(vec_join_lanes(shares[0][row], shares[1][row]));
    planes_to_words(words, product);
    t[0] = (struct group_half){words[0], words[1]};
    t[1] = (struct group_half){words[2], words[3]};
}

/* The halves stay in memory, where no round waits for them, and only g's input in registers. */
ALWAYS_INLINE void group_rounds(const struct twofish_schedule *schedule, bool encrypting,
                                struct group_half halves[2][MAX_GROUPS], size_t groups)
{
    vec x[MAX_GROUPS];

    UNROLLED
    for (size_t i = 0; i < groups; i++)
        x[i] = gather_half(halves[0][i]);
    NOT_UNROLLED
    for (size_t turn = 0; turn < TWOFISH_ROUNDS; turn++) {
        const uint32_t *subkeys = round_keys(schedule, encrypting, turn);
        struct group_half t[MAX_GROUPS];

        /* Keeps the compiler from copying the S-boxes to the stack ahead of the loop. */
        __asm__ volatile("" : "+r"(schedule));
        if (groups == 1)
            g_of_four(schedule, t, x[0]);
        else
            g_of_eight(schedule, t, x);
        UNROLLED
        for (size_t i = 0; i < groups; i++) {
            struct group_half *to = &halves[1 - turn % 2][i];
            const vec32 f0 = (vec32)vec_opaque((vec)(t[i].r0 + subkeys[0])) + t[i].r1;
            const vec32 f1 = (vec32)vec_opaque((vec)(t[i].r0 + subkeys[1])) +
                             (vec32)vec_opaque((vec)(t[i].r1 + t[i].r1));
            to->r0 = encrypting ? vec_rotr1(to->r0 ^ f0) : vec_rotl1(to->r0) ^ f0;
            to->r1 = encrypting ? vec_rotl1(to->r1) ^ f1 : vec_rotr1(to->r1 ^ f1);
            x[i] = gather_half(*to);
        }
    }
}

ALWAYS_INLINE void crypt_groups(const struct twofish_schedule *schedule, bool encrypting,
                                size_t groups, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                                size_t blocks)
{
    const size_t group_bytes = (size_t)GROUP_BLOCKS * TWOFISH_BLOCK;

    for (size_t at = 0; at < blocks * TWOFISH_BLOCK; at += groups * group_bytes) {
        struct group_half halves[2][MAX_GROUPS];
        vec v[4];

        UNROLLED
        for (size_t i = 0; i < groups; i++) {
            UNROLLED
            for (size_t j = 0; j < GROUP_BLOCKS; j++)
                v[j] = vec_broadcast(in + at + i * group_bytes + j * TWOFISH_BLOCK) ^
                       vec_broadcast(input_keys(schedule, encrypting));
            vec_riffle(v, 4, 4, 2);
            halves[0][i] = (struct group_half){(vec32)v[0], (vec32)v[1]};
            halves[1][i] = (struct group_half){(vec32)v[2], (vec32)v[3]};
        }
        group_rounds(schedule, encrypting, halves, groups);
        UNROLLED
        for (size_t i = 0; i < groups; i++) {
            v[0] = (vec)halves[1][i].r0, v[1] = (vec)halves[1][i].r1;
            v[2] = (vec)halves[0][i].r0, v[3] = (vec)halves[0][i].r1;
            vec_riffle(v, 4, 4, 2);
            UNROLLED
            for (size_t j = 0; j < GROUP_BLOCKS; j += VEC_LANES)
                vec_store_masked(out, mask, at + i * group_bytes + j * TWOFISH_BLOCK,
                                 vec_join_lanes(v[j], v[j + 1]) ^
                                     vec_broadcast(input_keys(schedule, !encrypting)));
        }
    }
}

static void four_encrypt(const void *schedule, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                         size_t blocks)
{
    crypt_groups(schedule, true, 1, out, in, mask, blocks);
}

static void four_decrypt(const void *schedule, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                         size_t blocks)
{
    crypt_groups(schedule, false, 1, out, in, mask, blocks);
}

static void eight_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                          const uint8_t *mask, size_t blocks)
{
    crypt_groups(schedule, true, 2, out, in, mask, blocks);
}

static void eight_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                          const uint8_t *mask, size_t blocks)
{
    crypt_groups(schedule, false, 2, out, in, mask, blocks);
}

#define FEW_BLOCKS_KERNEL(prefix, blocks, label, features, batch_cycles)                           \
    {                                                                                              \
        .name = (label), .needs = (features), .constant_time = true, .batch = (blocks),            \
        .cycles = (batch_cycles), .stack = SMALL_STACK + 256, .prepare = PREPARE_SBOXES,           \
        .encrypt = prefix##_encrypt, .decrypt = prefix##_decrypt                                   \
    }
