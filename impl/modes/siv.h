/* SIV (RFC 5297). A message is a start, its associated strings, and one encrypt or decrypt. */
#pragma once

#include "impl/modes/cmac.h"
#include "impl/modes/ctr.h"

enum {
    SIV_BLOCK = 16,
    SIV_MAX_STRINGS = 126,
};

struct siv {
    struct cmac cmac;
    struct ctr ctr;
    uint8_t digest[SIV_BLOCK]; /* the RFC's D */
};

void siv_start(struct siv *siv, struct block_key *mac_key);
void siv_authenticate(struct siv *siv, struct block_key *mac_key, const uint8_t *data,
                      size_t length);
void siv_encrypt(struct siv *siv, struct block_key *mac_key, struct block_key *ctr_key,
                 uint8_t *out, const uint8_t *in, size_t length, uint8_t tag[SIV_BLOCK]);

/* The caller compares `computed` with `claimed`, and wipes `out` if they differ. */
void siv_decrypt(struct siv *siv, struct block_key *mac_key, struct block_key *ctr_key,
                 uint8_t *out, const uint8_t *in, size_t length, const uint8_t claimed[SIV_BLOCK],
                 uint8_t computed[SIV_BLOCK]);
