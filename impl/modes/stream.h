/* The modes that take any number of bytes at a time. `out` may equal `in`. */
#pragma once

#include "impl/block_cipher.h"

struct stream {
    /* The feedback register, or the next counter. */
    uint8_t iv[MAX_BLOCK_BYTES];
    size_t used; /* bytes since the last block boundary */
};

typedef void stream_function(struct block_key *key, struct stream *stream, uint8_t *out,
                             const uint8_t *in, size_t length);

stream_function cfb_encrypt, cfb_decrypt, cfb8_encrypt, cfb8_decrypt, ofb_crypt, ofb8_crypt;
