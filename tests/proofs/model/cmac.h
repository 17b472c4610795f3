/* Stands in for CMAC, which impl/cmac.c proves. */
#pragma once

#include "tests/proofs/model/states.h"

void cmac_set_key(struct cmac *cmac, struct block_key *key)
{
}

void cmac_start(struct cmac *cmac, const struct block_key *key)
{
    cmac->buffered = 0;
}

void cmac_resume(struct cmac *cmac, const struct block_key *key, const uint8_t *state)
{
    touches(state, BLOCK);
    cmac->buffered = 0;
}

void cmac_update(struct cmac *cmac, struct block_key *key, const uint8_t *data, size_t length)
{
    REQUIRE(CMAC_IS_SOUND(*cmac));
    touches(data, length);
    cmac->buffered = any_up_to(BLOCK);
}

uint8_t *cmac_last_block(struct cmac *cmac, const struct block_key *key)
{
    cmac_update(cmac, NULL, NULL, 0);
    return cmac->state;
}

const uint8_t *cmac_finish(struct cmac *cmac, struct block_key *key)
{
    return cmac_last_block(cmac, key);
}
