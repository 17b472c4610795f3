/*
 * The eight 4-bit boxes of twofish_t as circuits of 15 to 17 gates, found by a greedy random
 * search. x[i] is bit i of the nibble. The includer defines `plane`.
 */
#pragma once

#include "impl/bytes.h"

ALWAYS_INLINE void q0_t0(plane x[4])
{
    const plane g0 = x[1] | x[0], g1 = x[1] ^ x[0], g2 = x[1] ^ x[3], g3 = g1 & g2, g4 = x[1] ^ g3,
                g5 = x[2] & g4, g6 = g0 ^ g5, g7 = g3 | x[2], g8 = ~x[0], g9 = g2 | g8,
                g10 = x[3] ^ g9, g11 = g7 ^ g10, g12 = g9 & x[1], g13 = x[2] ^ g12, g14 = g13 & g5,
                g15 = g7 ^ g14;
    x[0] = g6, x[1] = g15, x[2] = g13, x[3] = g11;
}

ALWAYS_INLINE void q0_t1(plane x[4])
{
    const plane g0 = x[0] ^ x[2], g1 = x[3] | x[0], g2 = x[1] ^ g1, g3 = g0 | g2, g4 = x[0] ^ g3,
                g5 = x[3] ^ x[1], g6 = g2 ^ g0, g7 = ~g6, g8 = g5 | g7, g9 = x[0] ^ g8,
                g10 = g1 ^ x[2], g11 = g9 & g10, g12 = g7 ^ g11, g13 = x[3] & x[2], g14 = g7 | g13,
                g15 = g5 ^ g14;
    x[0] = g4, x[1] = g9, x[2] = g12, x[3] = g15;
}

ALWAYS_INLINE void q0_t2(plane x[4])
{
    const plane g0 = x[1] | x[3], g1 = x[1] & x[2], g2 = x[0] ^ g1, g3 = x[3] & g2, g4 = x[2] ^ g3,
                g5 = g0 ^ g4, g6 = g5 ^ g2, g7 = x[3] | g6, g8 = ~g7, g9 = x[1] ^ g8, g10 = g2 | g6,
                g11 = x[3] ^ g10, g12 = g9 ^ g11, g13 = g12 | g9, g14 = g5 | g13, g15 = g11 ^ g14,
                g16 = g2 ^ g15;
    x[0] = g9, x[1] = g12, x[2] = g5, x[3] = g16;
}

ALWAYS_INLINE void q0_t3(plane x[4])
{
    const plane g0 = ~x[3], g1 = x[3] ^ x[2], g2 = x[0] | g1, g3 = x[1] ^ g2, g4 = x[2] & g3,
                g5 = g0 ^ g4, g6 = g3 | g0, g7 = x[3] ^ x[0], g8 = g5 & g7, g9 = x[2] ^ g8,
                g10 = g6 ^ g9, g11 = g3 ^ g9, g12 = g7 ^ g11, g13 = g12 | g10, g14 = x[2] ^ g13;
    x[0] = g14, x[1] = g12, x[2] = g5, x[3] = g10;
}

ALWAYS_INLINE void q1_t0(plane x[4])
{
    const plane g0 = x[1] | x[2], g1 = x[1] ^ x[3], g2 = x[0] | x[2], g3 = g1 & g2, g4 = x[0] ^ g3,
                g5 = g0 ^ g4, g6 = x[3] & g5, g7 = g1 | g6, g8 = x[2] ^ g7, g9 = ~g2,
                g10 = g8 ^ x[1], g11 = x[2] & g10, g12 = g6 ^ g11, g13 = g9 ^ g12, g14 = x[1] | g11,
                g15 = g2 & g14;
    x[0] = g8, x[1] = g13, x[2] = g15, x[3] = g5;
}

ALWAYS_INLINE void q1_t1(plane x[4])
{
    const plane g0 = x[2] | x[3], g1 = x[0] ^ g0, g2 = x[1] ^ x[3], g3 = x[2] ^ g2, g4 = g1 | g3,
                g5 = x[1] ^ g4, g6 = g2 & g5, g7 = x[2] ^ g6, g8 = g1 ^ g7, g9 = g8 | x[2],
                g10 = g2 ^ g9, g11 = ~g10, g12 = g3 ^ g6, g13 = g8 | g12, g14 = g7 ^ g13;
    x[0] = g11, x[1] = g14, x[2] = g5, x[3] = g8;
}

ALWAYS_INLINE void q1_t2(plane x[4])
{
    const plane g0 = x[1] | x[2], g1 = x[0] ^ g0, g2 = ~x[0], g3 = x[1] | g2, g4 = x[3] ^ g3,
                g5 = g1 | g4, g6 = x[2] ^ g5, g7 = g1 & g4, g8 = x[2] ^ g7, g9 = x[1] & g8,
                g10 = x[0] ^ g9, g11 = g5 & g10, g12 = x[1] ^ g11, g13 = g6 & g12, g14 = g11 | g7,
                g15 = g13 ^ g14;
    x[0] = g15, x[1] = g8, x[2] = g6, x[3] = g12;
}

ALWAYS_INLINE void q1_t3(plane x[4])
{
    const plane g0 = ~x[2], g1 = x[2] ^ x[3], g2 = x[3] | x[0], g3 = x[1] ^ g2, g4 = g1 & g3,
                g5 = g0 ^ g4, g6 = g1 ^ x[0], g7 = g5 & g6, g8 = ~g7, g9 = g3 ^ g8, g10 = g0 & g9,
                g11 = g5 ^ x[0], g12 = g10 | g11, g13 = g3 ^ g12, g14 = g8 & g3, g15 = x[3] | g14,
                g16 = x[2] ^ g15;
    x[0] = g5, x[1] = g13, x[2] = g16, x[3] = g9;
}
