/* Multiplication by x in the big-endian binary fields of CMAC, SIV and OCB. */
#pragma once

#include "impl/bytes.h"

/* `out` may equal `in`. Each modulus is the first of least weight for its degree. */
static inline void double_block(uint8_t *out, const uint8_t *in, size_t size)
{
    const uint64_t modulus = size == 8    ? 0x1b
                             : size == 16 ? 0x87
                             : size == 32 ? 0x425
                             : size == 64 ? 0x125
                                          : 0x80043;
    uint64_t carry = opaque64(-(load_be64(in) >> 63)) & modulus;

    for (size_t at = size; at > 0; at -= 8) {
        const uint64_t word = load_be64(in + at - 8);
        store_be64(out + at - 8, word << 1 ^ carry);
        carry = word >> 63;
    }
}
