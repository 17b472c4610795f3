/*
 * What Twofish's vector kernels are built from. A "plane" is a vector that holds the same byte
 * of many words, so that all of it goes through one S-box. The includer includes an instruction
 * set's header first, and defines the four primitives declared here. PREPARE_SBOXES is the
 * `prepare` function that they rely on, or NULL.
 */
#pragma once

#include "impl/twofish/twofish.h"

/* Passes a plane from each set of a batch through keyed S-box `box`. */
ALWAYS_INLINE void substitute_planes(const struct twofish_schedule *schedule, size_t box,
                                     vec *planes, size_t count);

/* Passes byte i of every word through S-box i. All lanes of `words` are equal. */
ALWAYS_INLINE vec substitute_words(const struct twofish_schedule *schedule, vec words);

/* Multiply each byte by one of the MDS matrix's constants. */
ALWAYS_INLINE vec times_5b(vec y);
ALWAYS_INLINE vec times_ef(vec y);

ALWAYS_INLINE void planes_to_words(vec32 words[4], vec planes[4])
{
    vec_riffle(planes, 4, 1, 2);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        words[i] = (vec32)planes[i];
}

/* Adds the share of plane `column` to the MDS product (4.2). */
ALWAYS_INLINE void add_mds_column(vec product[4], vec y, size_t column)
{
    const vec y_5b = times_5b(y), y_ef = times_ef(y);
    const vec columns[4][4] = {
        {y, y_5b, y_ef, y_ef},
        {y_ef, y_ef, y_5b, y},
        {y_5b, y_ef, y, y_ef},
        {y_5b, y, y_ef, y_5b},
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
