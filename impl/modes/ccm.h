/* CCM (NIST SP 800-38C). The state starts zeroed, and a message is one start and one crypt. */
#pragma once

#include "impl/modes/ctr.h"

enum {
    CCM_BLOCK = 16,
    CCM_MIN_NONCE = 7,
    CCM_MAX_NONCE = 13,
};

struct ccm {
    /* Both are still to be encrypted, and go with a batch of the text's counters. */
    struct {
        uint8_t mac[CCM_BLOCK];      /* the CBC-MAC, with its latest block added */
        uint8_t tag_mask[CCM_BLOCK]; /* the first counter */
    } owed;
    struct ctr ctr;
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
