/* Stands in for a block cipher's calls, which impl/block_cipher.c proves. */
#pragma once

#include "tests/proofs/model/sizes.h"

void block_encrypt(struct block_key *key, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                   size_t blocks)
{
    const size_t length = bytes_in(blocks);
    transforms(out, in, length);
    if (mask)
        touches(mask, length);
}

void block_decrypt(struct block_key *key, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                   size_t blocks)
{
    block_encrypt(key, out, in, mask, blocks);
}

void block_encrypt_one(struct block_key *key, uint8_t *out, const uint8_t *in)
{
    transforms(out, in, BLOCK);
}

void block_chain(struct block_key *key, uint8_t *state, uint8_t *out, const uint8_t *in,
                 size_t blocks)
{
    const size_t length = bytes_in(blocks);
    touches(state, BLOCK);
    touches(in, length);
    if (out)
        touches(out, length);
}
