/* PKCS#7 padding. */
#pragma once

#include "impl/bytes.h"

static inline void padding_add(uint8_t *block, size_t used, size_t size)
{
    memset(block + used, (int)(size - used), size - used);
}

/* How many bytes of padding end the block, or 0 if they are malformed. Constant-time. */
static inline size_t padding_length(const uint8_t *block, size_t size)
{
    const uint64_t claimed = block[size - 1];
    uint64_t wrong = (size - claimed) >> 63;

    for (size_t i = 0; i < size; i++) {
        const uint64_t is_padding = opaque64(-((opaque64(i) - claimed) >> 63));
        wrong |= is_padding & (block[size - 1 - i] ^ claimed);
    }
    return (size_t)(claimed & opaque64(-((wrong - 1) >> 63)));
}
