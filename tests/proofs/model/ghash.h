/* Stands in for GHASH and POLYVAL, which are kernels. */
#pragma once

#include "tests/proofs/model/sizes.h"

#include "impl/ghash/ghash.h"

void ghash_absorb(const struct ghash_key *key, uint8_t state[GHASH_BLOCK], const uint8_t *data,
                  size_t blocks)
{
    touches(state, GHASH_BLOCK);
    touches(data, bytes_in(blocks));
}

void polyval_absorb(const struct ghash_key *key, uint8_t state[GHASH_BLOCK], const uint8_t *data,
                    size_t blocks)
{
    ghash_absorb(key, state, data, blocks);
}

void ghash_set_key(struct ghash_key *key, const struct ghash_kernel *kernel,
                   const uint8_t h[GHASH_BLOCK])
{
    touches(h, GHASH_BLOCK);
}

void polyval_set_key(struct ghash_key *key, const struct ghash_kernel *kernel,
                     const uint8_t h[GHASH_BLOCK])
{
    touches(h, GHASH_BLOCK);
}
