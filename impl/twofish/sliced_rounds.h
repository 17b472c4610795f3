/*
 * Twofish's rounds on sets of blocks. The includer defines what is declared below and in planes.h,
 * and SKEW_SETS, which says whether several sets run skewed or in step.
 *
 * A "set" is VEC_BYTES / 2 blocks, with each word of their state in two vectors. R0 and R1 meet
 * the same S-boxes, so a set's fill four planes between them. g works on those planes, and the
 * additions and rotations on the words.
 */
#pragma once

#include "impl/twofish/planes.h"

/* Passes a plane from each set of a batch through keyed S-box `box`. */
ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box,
                                     vec *planes, size_t count);

enum {
    SET_BLOCKS = VEC_BYTES / 2,
    SET_VECTORS = 8,
    SET_BYTES = SET_BLOCKS * TWOFISH_BLOCK,
    MAX_SETS = VEC_BYTES == 64 ? 3 : 2,
};

/* halves[0] is R0 and R1, and halves[1] is R2 and R3. */
struct set {
    vec32 halves[2][2][2];
};

ALWAYS_INLINE void half_to_planes(vec planes[4], vec32 half[2][2])
{
    /* The second order also rotates R1 by a byte. */
    static const uint8_t by_byte[2][16] = {{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15},
                                           {3, 7, 11, 15, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14}};
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        planes[i] = vec_arrange((vec)half[i / 2][i % 2], by_byte[i / 2]);
    vec_riffle(planes, 4, 4, 2);
}

/* The PHT of g's results, with the subkeys of the round that runs `turn`th, goes into `to`. */
ALWAYS_INLINE void feed_half(const struct twofish_schedule *schedule, bool encrypting, size_t turn,
                             vec32 to[2][2], vec product[4])
{
    const uint32_t *subkeys = round_keys(schedule, encrypting, turn);
    const vec32 k0 = vec_repeat32(subkeys[0]), k1 = vec_repeat32(subkeys[1]);
    vec32 t[4];

    planes_to_words(t, product);
    UNROLLED
    for (size_t i = 0; i < 2; i++) {
        const vec32 sum = t[i] + t[2 + i];
        const vec32 f0 = sum + k0, f1 = sum + (t[2 + i] + k1);
        to[0][i] = encrypting ? vec_rotr1(to[0][i] ^ f0) : vec_rotl1(to[0][i]) ^ f0;
        to[1][i] = encrypting ? vec_rotl1(to[1][i]) ^ f1 : vec_rotr1(to[1][i] ^ f1);
    }
}

/*
 * The sets take each stage in turn. Left to themselves, compilers finish one set first, which is
 * further apart than the CPU can see.
 */
ALWAYS_INLINE void round_in_step(const struct twofish_schedule *schedule, bool encrypting,
                                 size_t turn, struct set *sets, size_t count, size_t from)
{
    vec planes[4][MAX_SETS], products[MAX_SETS][4];

    /* Keeps the compiler from copying the S-boxes to the stack ahead of the loop. */
    __asm__ volatile("" : "+r"(schedule));
    UNROLLED
    for (size_t s = 0; s < count; s++) {
        vec own[4];
        half_to_planes(own, sets[s].halves[from]);
        UNROLLED
        for (size_t box = 0; box < 4; box++)
            planes[box][s] = vec_fence(own[box]);
    }
    UNROLLED
    for (size_t box = 0; box < 4; box++) {
        substitute_planes(schedule, box, planes[box], count);
        UNROLLED
        for (size_t s = 0; s < count; s++)
            planes[box][s] = vec_fence(planes[box][s]);
    }
    UNROLLED
    for (size_t s = 0; s < count; s++) {
        mds_planes(products[s], (vec[]){planes[0][s], planes[1][s], planes[2][s], planes[3][s]});
        UNROLLED
        for (size_t row = 0; row < 4; row++)
            products[s][row] = vec_fence(products[s][row]);
    }
    UNROLLED
    for (size_t s = 0; s < count; s++)
        feed_half(schedule, encrypting, turn, sets[s].halves[1 - from], products[s]);
}

ALWAYS_INLINE void rounds_in_step(const struct twofish_schedule *schedule, bool encrypting,
                                  struct set *sets, size_t count)
{
    NOT_UNROLLED
    for (size_t turn = 0; turn < TWOFISH_ROUNDS; turn += 2) {
        round_in_step(schedule, encrypting, turn, sets, count, 0);
        round_in_step(schedule, encrypting, turn + 1, sets, count, 1);
    }
}

/* Takes a set's planes from the S-boxes of one round to those of the next. */
ALWAYS_INLINE void end_round(const struct twofish_schedule *schedule, bool encrypting, size_t turn,
                             struct set *set, vec planes[4])
{
    vec product[4];
    mds_planes(product, planes);
    feed_half(schedule, encrypting, turn, set->halves[1 - turn % 2], product);
    half_to_planes(planes, set->halves[1 - turn % 2]);
}

/*
 * The end of a round is one long chain, and the look-ups are many short ones. So each set ends its
 * round in the middle of the next set's look-ups, which fill the gaps.
 */
ALWAYS_INLINE void skewed_rounds(const struct twofish_schedule *schedule, bool encrypting,
                                 struct set *sets, size_t count)
{
    const size_t last = count - 1;
    vec planes[MAX_SETS][4];

    UNROLLED
    for (size_t s = 0; s < count; s++)
        half_to_planes(planes[s], sets[s].halves[0]);
    NOT_UNROLLED
    for (size_t turn = 0; turn < TWOFISH_ROUNDS; turn++) {
        UNROLLED
        for (size_t s = 0; s < count; s++) {
            /* Keeps the compiler from copying the S-boxes to the stack. */
            __asm__ volatile("" : "+r"(schedule));
            substitute_planes(schedule, 0, &planes[s][0], 1);
            substitute_planes(schedule, 1, &planes[s][1], 1);
            if (s > 0)
                end_round(schedule, encrypting, turn, &sets[s - 1], planes[s - 1]);
            else if (turn > 0)
                end_round(schedule, encrypting, turn - 1, &sets[last], planes[last]);
            substitute_planes(schedule, 2, &planes[s][2], 1);
            substitute_planes(schedule, 3, &planes[s][3], 1);
        }
    }
    end_round(schedule, encrypting, TWOFISH_ROUNDS - 1, &sets[last], planes[last]);
}
