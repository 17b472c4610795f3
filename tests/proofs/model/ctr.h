/* Stands in for CTR, which impl/ctr.c proves. */
#pragma once

#include "tests/proofs/model/states.h"

void ctr_restart(struct ctr *ctr)
{
    REQUIRE(CTR_IS_SOUND(*ctr));
    ctr->stream.used = nondet_size();
    ctr->next = nondet_size();
    ctr->end = nondet_size();
    ctr->calls = nondet_size();
    ASSUME(CTR_IS_SOUND(*ctr));
}

void ctr_crypt(struct block_key *key, struct ctr *ctr, uint8_t *out, const uint8_t *in,
               size_t length, struct riders *riders)
{
    ctr_restart(ctr);
    transforms(out, in, length);
    if (riders) {
        REQUIRE(riders->count <= MOST_RIDERS);
        touches(riders->blocks, bytes_in(riders->count));
        riders->count = nondet_bool() ? riders->count : 0;
    }
}
