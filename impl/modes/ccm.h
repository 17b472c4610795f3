/* CCM (NIST SP 800-38C). A message is one start and one crypt. */
#pragma once

#include "impl/modes/stream.h"

enum {
    CCM_BLOCK = 16,
    CCM_MIN_NONCE = 7,
    CCM_MAX_NONCE = 13,
};

struct ccm {
    uint8_t mac[CCM_BLOCK];
    struct stream ctr;
};

/* What CCM must know before it can start. */
struct ccm_header {
    const uint8_t *nonce, *aad;
    size_t nonce_length, aad_length, text_length, tag_length;
};

/* A longer nonce leaves fewer bytes to count the text in. */
static inline uint64_t ccm_max_text(size_t nonce_length)
{
    return UINT64_MAX >> 8 * (nonce_length - CCM_MIN_NONCE);
}

void ccm_start(struct ccm *ccm, struct block_key *key, const struct ccm_header *header);
void ccm_crypt(struct ccm *ccm, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length, uint8_t tag[CCM_BLOCK]);
