/*
 * GCM-SIV (RFC 8452). A message is: derive its keys, start, any associated data, and one encrypt or
 * decrypt under the derived encryption key.
 */
#pragma once

#include "impl/block_cipher.h"
#include "impl/ghash/ghash.h"

enum {
    GCM_SIV_BLOCK = 16,
    GCM_SIV_NONCE = 12,
    GCM_SIV_MAX_KEY = 32,
};

/* For the text, and for the associated data. */
static const uint64_t GCM_SIV_MAX_BYTES = 1ULL << 36;

struct gcm_siv_keys {
    uint8_t authentication[GCM_SIV_BLOCK], encryption[GCM_SIV_MAX_KEY];
};

struct gcm_siv {
    struct ghash_key hash_key;
    uint8_t hash[GCM_SIV_BLOCK];
    uint8_t nonce[GCM_SIV_NONCE];
    uint8_t partial_aad[GCM_SIV_BLOCK];
    uint64_t aad_length;
};

/* The encryption key is as long as the master key: 16 or 32 bytes. */
void gcm_siv_derive(struct gcm_siv_keys *keys, struct block_key *master, size_t key_length,
                    const uint8_t nonce[GCM_SIV_NONCE]);
void gcm_siv_start(struct gcm_siv *siv, const struct ghash_kernel *kernel,
                   const struct gcm_siv_keys *keys, const uint8_t nonce[GCM_SIV_NONCE]);
void gcm_siv_authenticate(struct gcm_siv *siv, const uint8_t *data, size_t length);
void gcm_siv_encrypt(struct gcm_siv *siv, struct block_key *key, uint8_t *out, const uint8_t *in,
                     size_t length, uint8_t tag[GCM_SIV_BLOCK]);

/* The caller compares `computed` with `claimed`, and wipes `out` if they differ. */
void gcm_siv_decrypt(struct gcm_siv *siv, struct block_key *key, uint8_t *out, const uint8_t *in,
                     size_t length, const uint8_t claimed[GCM_SIV_BLOCK],
                     uint8_t computed[GCM_SIV_BLOCK]);
