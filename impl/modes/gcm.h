/* GCM (NIST SP 800-38D). Call in this order; all associated data comes before any text. */
#pragma once

#include "impl/ghash/ghash.h"
#include "impl/modes/ctr.h"

enum {
    GCM_BLOCK = 16,
    GCM_USUAL_IV = 12,
    GCM_GATHERED = (GHASH_POWERS - 1) * GCM_BLOCK,
};

static const uint64_t GCM_MAX_TEXT = (1ULL << 36) - 32, GCM_MAX_AAD = (1ULL << 61) - 1;

struct gcm {
    _Alignas(16) uint8_t buffer[GCM_GATHERED + GCM_BLOCK]; /* not hashed yet, then the lengths */
    uint8_t hash[GCM_BLOCK];
    /* The standard's J0, until a batch of counters takes it along. Then its encryption. */
    uint8_t tag_mask[GCM_BLOCK];
    struct ghash_key hash_key;
    struct ctr ctr;
    size_t buffered;
    uint64_t aad_length, text_length;
    bool has_mask;
};

void gcm_set_key(struct gcm *gcm, struct block_key *key, const struct ghash_kernel *kernel);
void gcm_start(struct gcm *gcm, const uint8_t *iv, size_t length);
void gcm_authenticate(struct gcm *gcm, const uint8_t *data, size_t length);
void gcm_crypt(struct gcm *gcm, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length);
void gcm_finish(struct gcm *gcm, struct block_key *key, uint8_t tag[GCM_BLOCK]);
