/* The modes that take any number of bytes at a time. `out` may equal `in`. */
#pragma once

#include "impl/block_cipher.h"

struct stream {
    /* The feedback register, or the next counter. */
    uint8_t iv[MAX_BLOCK_BYTES];
    /* Bytes since the last block boundary. Nothing is computed ahead of the next one. */
    size_t used;
    uint8_t keystream[MAX_BLOCK_BYTES]; /* CTR only */
};

typedef void stream_function(struct block_key *key, struct stream *stream, uint8_t *out,
                             const uint8_t *in, size_t length);

stream_function cfb_encrypt, cfb_decrypt, cfb8_encrypt, cfb8_decrypt, ofb_crypt, ofb8_crypt;

/* Counts big-endian over the whole block, and wraps. No branch depends on the counter. */
stream_function ctr_crypt;
/* GCM's variant, for 16-byte blocks, which counts in the last 32 bits only. */
stream_function ctr32_crypt;
