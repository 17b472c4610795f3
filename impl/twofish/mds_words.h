/*
 * g on a few words at a time, with the least latency, for CPUs without GFNI. All lanes hold the
 * same words, and each serves other S-boxes. The includer defines substitute_in_every_box().
 */
#pragma once

#include "impl/twofish/vector_serial.h"

/* The shuffle that gives term `term` its share of the lanes' S-boxes. Folds to a constant. */
ALWAYS_INLINE vec term_order(size_t term, size_t first_box, const uint32_t places[4],
                             const uint32_t offsets[4])
{
    /* For each term and column of the matrix, 0x80 marks the rows that do without it. */
    static const uint32_t left_out[3][4] = {
        {0},
        {0x00008080, 0x80800000, 0x00800080, 0x80008080},
        {0x00000080, 0x80000000, 0x00800000, 0x00008000},
    };
    vec32 order = {0};
    UNROLLED
    for (size_t i = 0; i < VEC_BYTES / 4; i++) {
        const size_t box = first_box + i / 4;
        order[i] = (places[i % 4] + offsets[box]) * 0x01010101 | left_out[term][box];
    }
    return (vec)order;
}

/*
 * The MDS product of four words, as x^2 times the sum of all four bytes, plus x times the bytes
 * under a row's EFs, plus those that are not under its 01. S-box b's byte of word w is at
 * `places[w]` + `offsets[b]` in its lane of `y`.
 */
ALWAYS_INLINE vec32 mds_words(const vec y[BOX_VECTORS], const uint32_t places[4],
                              const uint32_t offsets[4])
{
    vec terms[3];

    UNROLLED
    for (size_t i = 0; i < BOX_VECTORS; i++) {
        UNROLLED
        for (size_t t = 0; t < 3; t++) {
            const vec share =
                vec_fence(vec_shuffle(y[i], term_order(t, i * VEC_LANES, places, offsets)));
            terms[t] = i == 0 ? share : vec_xor(terms[t], share);
        }
    }
    /* vec_unless_top() leaves each lane off by 0xd2, which an even number of lanes cancels. */
    const vec all = terms[0], efs = terms[1], rest = VEC_LANES % 2 ? terms[2] ^ 0xd2 : terms[2];
    const vec doubled = vec_fence(all + all), early = vec_xor(rest, vec_unless_top(all, 0xd2));
    const vec by_x = vec_xor(efs + efs, vec_unless_top(efs, 0x69));
    const vec by_x2 = vec_xor(doubled + doubled, vec_unless_top(doubled, 0x69));
    return (vec32)vec_fold_lanes(vec_xor(vec_xor(early, by_x), by_x2));
}

ALWAYS_INLINE vec32 g_of_half(const struct twofish_schedule *schedule, vec32 half,
                              struct turns turns)
{
    static const uint32_t places[4] = {0, 0, 8, 8}, offsets[4] = {0, 1, 2, 3};
    vec y[BOX_VECTORS];

    substitute_in_every_box(schedule, y,
                            vec_fence((vec)vec_rotr_doubled(half, turns.r0, turns.r1)));
    return mds_words(y, places, offsets);
}
