/* How much a mode hands to the cipher at a time, and helpers for filling such a chunk. */
#pragma once

#include "impl/bytes.h"

enum {
    /* For a stack buffer of masks: several batches of the widest kernel. */
    CHUNK_BYTES = 4096,
    /* For two passes over the data: the second finds it still in the first-level cache. */
    TWO_PASS_BYTES = 16384,
};

ALWAYS_INLINE bytes16 load_bytes16(const uint8_t *in)
{
    bytes16 x;
    memcpy(&x, in, sizeof x);
    return x;
}

ALWAYS_INLINE void store_bytes16(uint8_t *out, bytes16 x)
{
    memcpy(out, &x, sizeof x);
}

/* In one store, because a kernel's load that spans two would wait for both to reach the cache. */
ALWAYS_INLINE void store_be128(uint8_t *out, uint64_t high, uint64_t low)
{
    typedef uint64_t two_words __attribute__((vector_size(16)));
    store_bytes16(out, (bytes16)(HOST_IS_LITTLE_ENDIAN
                                     ? (two_words){__builtin_bswap64(high), __builtin_bswap64(low)}
                                     : (two_words){high, low}));
}

/* previous = iv followed by all but the last block of `in`, and iv = that last block. */
static inline void delay_by_one_block(uint8_t *previous, uint8_t *iv, const uint8_t *in,
                                      size_t length, size_t size)
{
    copy_block(previous, iv, size);
    if (size == sizeof(bytes16) && length <= 8 * sizeof(bytes16)) {
        /* For so few blocks, a call to memcpy would cost more than the copy. */
        for (size_t at = size; at < length; at = (size_t)opaque64(at) + size)
            store_bytes16(previous + at, load_bytes16(in + at - size));
    } else if (length > size) {
        memcpy(previous + size, in, length - size);
    }
    copy_block(iv, in + length - size, size);
}
