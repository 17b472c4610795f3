/* Stands in for the parts of CTR that impl/counters.c proves. */
#pragma once

#include "tests/proofs/model/states.h"

void instead_of_write_counters(const struct ctr *ctr, uint8_t *out, size_t size, size_t blocks)
{
    REQUIRE(size == BLOCK && blocks <= CHUNK_BYTES);
    touches(out, bytes_in(blocks));
}

void instead_of_advance(const struct block_key *key, struct ctr *ctr, size_t length)
{
    ctr->stream.used = any_up_to(BLOCK - 1);
}

/* This is all that a part of ctr_crypt may do. It keeps some keystream, and may take the riders. */
static inline void crypts(struct ctr *ctr, uint8_t *out, const uint8_t *in, size_t length,
                          struct riders *riders)
{
    REQUIRE(CTR_IS_SOUND(*ctr));
    transforms(out, in, length);
    if (riders) {
        REQUIRE(riders->count <= MOST_RIDERS);
        touches(riders->blocks, bytes_in(riders->count));
        riders->count = nondet_bool() ? riders->count : 0;
    }
    ctr->stream.used = any_up_to(BLOCK - 1);
    ctr->end = any_up_to(CTR_KEPT_BYTES);
    ctr->next = any_up_to(ctr->end);
}
