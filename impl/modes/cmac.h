/* CMAC (NIST SP 800-38B), for any block size. */
#pragma once

#include "impl/block_cipher.h"

struct cmac {
    uint8_t subkey[MAX_BLOCK_BYTES]; /* K1 */
    uint8_t state[MAX_BLOCK_BYTES];
    uint8_t buffer[MAX_BLOCK_BYTES]; /* holds the last block back, to add a subkey to it */
    size_t buffered;
};

/* Call again after a change of key or tweak. */
void cmac_set_key(struct cmac *cmac, struct block_key *key);

void cmac_start(struct cmac *cmac, const struct block_key *key);
/* Starts after some blocks whose CBC-MAC is `state`. At least one more byte must follow. */
void cmac_resume(struct cmac *cmac, const struct block_key *key, const uint8_t *state);
void cmac_update(struct cmac *cmac, struct block_key *key, const uint8_t *data, size_t length);

/* Ends the message, and returns the block whose encryption is its MAC. */
uint8_t *cmac_last_block(struct cmac *cmac, const struct block_key *key);

/* Returns one block, which stays valid until the next start. */
const uint8_t *cmac_finish(struct cmac *cmac, struct block_key *key);
