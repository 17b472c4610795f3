/* Padding at a cipher's true block, which the provider cannot do where it hides that block. */
#pragma once

#include "impl/modes/padding.h"

enum padding {
    PADDING_PKCS7,
    PADDING_ZERO,
    PADDING_NONE,
};

/* How many bytes the padding adds to a text of this length. A block's size is a power of two. */
static inline size_t padding_needed(enum padding padding, uint64_t length, size_t block_size)
{
    const size_t missing = block_size - (size_t)(length & (block_size - 1));

    if (padding == PADDING_PKCS7)
        return missing;
    return padding == PADDING_ZERO ? missing & (block_size - 1) : 0;
}

static inline void pad_block(enum padding padding, uint8_t *block, size_t used, size_t size)
{
    if (padding == PADDING_PKCS7)
        padding_add(block, used, size);
    else
        memset(block + used, 0, size - used);
}

/* How many bytes of padding end the block, or 0 if PKCS#7's are malformed. Constant-time. */
static inline size_t padding_found(enum padding padding, const uint8_t *block, size_t size)
{
    uint64_t seen = 0, zeros = 0;

    if (padding == PADDING_PKCS7)
        return padding_length(block, size);
    while (size > 0) {
        seen |= block[--size];
        zeros += opaque64(seen - 1) >> 63;
    }
    return (size_t)zeros;
}
