/*
 * Key wrap for 16-byte blocks: RFC 3394, and with padding RFC 5649.
 * The caller has checked the lengths. `out` and `in` may overlap in any way.
 */
#pragma once

#include "impl/block_cipher.h"

enum {
    WRAP_UNIT = 8, /* half a block */
    WRAP_IV = 8,
    WRAP_PAD_IV = 4,
};

extern const uint8_t wrap_rfc_iv[WRAP_IV], wrap_pad_rfc_iv[WRAP_PAD_IV];

/* How many bytes wrapping gives. */
static inline size_t wrapped_length(size_t length)
{
    return (length + 2 * WRAP_UNIT - 1) / WRAP_UNIT * WRAP_UNIT;
}

typedef void wrap_function(struct block_key *key, const uint8_t *iv, uint8_t *out,
                           const uint8_t *in, size_t length);

/* The first takes two or more whole units, and the second from 1 to 2^32 - 1 bytes. */
wrap_function wrap, wrap_padded;

/*
 * Writes one unit less than it reads. Returns the length of the key, or 0 if the check fails, and
 * then the caller wipes `out`. Constant-time.
 */
typedef size_t unwrap_function(struct block_key *key, const uint8_t *iv, uint8_t *out,
                               const uint8_t *in, size_t length);

/* The first takes three or more whole units, and the second two or more. */
unwrap_function unwrap, unwrap_padded;
