/*
 * What Twofish's vector kernels are built from. A "plane" is a vector that holds the same byte
 * of many words, so that all of it goes through one S-box. The includer includes an instruction
 * set's header first, and defines the primitives declared here. PREPARE_SBOXES is the `prepare`
 * function that they rely on, or NULL.
 *
 * The S-boxes are stored divided by x^2, which turns the MDS matrix's 01, 5B and EF into x^2,
 * x^2 + 1 and x^2 + x + 1. Every instruction set does so, as any may read another's key setup.
 */
#pragma once

#include "impl/twofish/twofish.h"

/* Passes a plane from each set of a batch through keyed S-box `box`. */
ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box,
                                     vec *planes, size_t count);

/* Passes byte i of every word through S-box i. All lanes of `words` are equal. */
ALWAYS_INLINE vec substitute_words(const struct twofish_schedule *schedule, vec words);

/* An S-box's results times each of the MDS matrix's constants (4.2). */
struct mds_multiples {
    vec by_01, by_5b, by_ef;
};

ALWAYS_INLINE struct mds_multiples mds_multiples(vec y);

/* The whole MDS product, of a plane from each S-box, or of words from substitute_words(). */
ALWAYS_INLINE void mds_planes(vec product[4], const vec y[4]);
ALWAYS_INLINE vec32 mds_words(vec y);

/* Applies the same rearrangement to the two words of each block. 0x80 gives a zero byte. */
ALWAYS_INLINE vec arrange_pairs(vec x, uint64_t order)
{
    return vec_shuffle(x, (vec)vec_repeat_pair(order, order + 0x0808080808080808));
}

/* Byte i of every word becomes the byte of that word named in byte i of `order`. */
ALWAYS_INLINE vec arrange_words(vec x, uint32_t order)
{
    return arrange_pairs(x, (uint64_t)(order + 0x04040404) << 32 | order);
}

ALWAYS_INLINE void planes_to_words(vec32 words[4], vec planes[4])
{
    vec_riffle(planes, 4, 1, 2);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        words[i] = (vec32)planes[i];
}

/* Adds the share of plane `column` to the MDS product. */
ALWAYS_INLINE void add_mds_column(vec product[4], vec y, size_t column)
{
    const struct mds_multiples m = mds_multiples(y);
    const vec columns[4][4] = {
        {m.by_01, m.by_5b, m.by_ef, m.by_ef},
        {m.by_ef, m.by_ef, m.by_5b, m.by_01},
        {m.by_5b, m.by_ef, m.by_01, m.by_ef},
        {m.by_5b, m.by_01, m.by_ef, m.by_5b},
    };
    UNROLLED
    for (size_t row = 0; row < 4; row++)
        product[row] ^= columns[column][row];
}

/* All ones in byte `byte` of every word. */
ALWAYS_INLINE vec byte_mask(size_t byte)
{
    return (vec)vec_repeat32(0xffU << 8 * byte);
}

/* substitute_words() where a whole look-up is cheap: four of them, keeping a quarter of each. */
ALWAYS_INLINE vec substitute_words_by_planes(const struct twofish_schedule *schedule, vec words)
{
    vec result = {0};
    UNROLLED
    for (size_t box = 0; box < 4; box++) {
        vec plane = words;
        substitute_planes(schedule, box, &plane, 1);
        result |= plane & byte_mask(box);
    }
    return result;
}
