/* LRW, for 16-byte blocks, as in Linux and TrueCrypt 4.1. Every value is big-endian. */
#pragma once

#include "impl/block_cipher.h"

enum {
    LRW_BLOCK = 16
};

struct lrw {
    /* Entry i is the tweak key times i + 1 one bits: what an increment with i carries changes. */
    uint8_t steps[64][LRW_BLOCK];
};

void lrw_set_key(struct lrw *lrw, const uint8_t tweak_key[LRW_BLOCK]);

/* Advances `index`, which is the first block's and is public. `out` may equal `in`. */
void lrw_crypt(const struct lrw *lrw, struct block_key *key, bool encrypting,
               uint8_t index[LRW_BLOCK], uint8_t *out, const uint8_t *in, size_t blocks);
