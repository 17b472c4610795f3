/* XTS (IEEE 1619) with ciphertext stealing, for 16-byte blocks. */
#pragma once

#include "impl/block_cipher.h"

enum {
    XTS_BLOCK = 16,
    XTS_MAX_BYTES = XTS_BLOCK << 20,
};

/* One data unit, of at least a block. `out` may equal `in`. */
void xts_crypt(struct block_key *data_key, struct block_key *tweak_key, bool encrypting,
               const uint8_t iv[XTS_BLOCK], uint8_t *out, const uint8_t *in, size_t length);

/* Writes successive tweaks, and advances `tweak` past them. */
void xts_write_tweaks(uint8_t *out, uint8_t tweak[XTS_BLOCK], size_t blocks);
