/* OCB (RFC 7253), for 16-byte blocks. Associated data and text may come in any order. */
#pragma once

#include "impl/block_cipher.h"

enum {
    OCB_BLOCK = 16,
    OCB_MAX_NONCE = 15,
};

/* Progress through the text, or through the associated data. */
struct ocb_lane {
    uint8_t offset[OCB_BLOCK];
    uint8_t sum[OCB_BLOCK];
    uint64_t blocks;
};

struct ocb {
    uint8_t l_star[OCB_BLOCK], l_dollar[OCB_BLOCK];
    uint8_t l[60][OCB_BLOCK]; /* enough for 2^64 bytes */
    struct ocb_lane text, aad;
    uint8_t aad_buffer[OCB_BLOCK];
    size_t aad_buffered;
    /* Ktop, kept because 64 nonces in a row share it. An all-zero `top` matches no nonce. */
    uint8_t top[OCB_BLOCK], encrypted_top[OCB_BLOCK];
};

void ocb_set_key(struct ocb *ocb, struct block_key *key);
void ocb_start(struct ocb *ocb, struct block_key *key, const uint8_t *nonce, size_t length,
               size_t tag_length);
void ocb_authenticate(struct ocb *ocb, struct block_key *key, const uint8_t *data, size_t length);

/* Only a message's last call may end in a partial block. */
void ocb_crypt(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length);
void ocb_finish(struct ocb *ocb, struct block_key *key, uint8_t tag[OCB_BLOCK]);
