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

enum {
    /* The vectors that it takes to give each S-box a lane. */
    BOX_VECTORS = 4 / VEC_LANES
};

/* An S-box's results times each of the MDS matrix's constants (4.2). */
struct mds_multiples {
    vec by_01, by_5b, by_ef;
};

ALWAYS_INLINE struct mds_multiples mds_multiples(vec y);

/* The whole MDS product, of a plane from each S-box. */
ALWAYS_INLINE void mds_planes(vec product[4], const vec y[4]);

ALWAYS_INLINE void planes_to_words(vec32 words[4], vec planes[4])
{
    vec_riffle(planes, 4, 1, 2);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        words[i] = (vec32)planes[i];
}

/* Adds the share of plane `column` to the MDS product. */
ALWAYS_INLINE void add_mds_column(vec product[4], struct mds_multiples m, size_t column)
{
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
