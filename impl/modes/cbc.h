/* CBC, with and without ciphertext stealing. Each call advances `iv`. `out` may equal `in`. */
#pragma once

#include "impl/block_cipher.h"

void cbc_encrypt(struct block_key *key, uint8_t *iv, uint8_t *out, const uint8_t *in,
                 size_t blocks);
void cbc_decrypt(struct block_key *key, uint8_t *iv, uint8_t *out, const uint8_t *in,
                 size_t blocks);

/* When the last two blocks trade places, in the addendum to NIST SP 800-38A. */
enum cts_variant {
    CTS_CS1, /* never */
    CTS_CS2, /* if the last one is partial */
    CTS_CS3, /* always */
};

/* A whole message, of at least one block. */
void cts_encrypt(struct block_key *key, enum cts_variant variant, uint8_t *iv, uint8_t *out,
                 const uint8_t *in, size_t length);
void cts_decrypt(struct block_key *key, enum cts_variant variant, uint8_t *iv, uint8_t *out,
                 const uint8_t *in, size_t length);
