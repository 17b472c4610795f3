/*
 * OCB: RFC 7253 for 16-byte blocks, and for 64-byte ones as Botan widens it, after the expired
 * draft-krovetz-ocb-wideblock. Associated data and text may come in any order.
 */
#pragma once

#include "impl/block_cipher.h"

enum {
    OCB_NARROW_BLOCK = 16,
    OCB_WIDE_BLOCK = 64,
    OCB_KEPT_LS = 8,
    OCB_ENDING_BLOCKS = 3,
};

/* Progress through the text, or through the associated data. */
struct ocb_lane {
    uint8_t offset[OCB_WIDE_BLOCK];
    uint8_t sum[OCB_WIDE_BLOCK];
    uint64_t blocks;
};

struct ocb {
    /* The last entry is for whichever later L_i is needed next. */
    uint8_t l[OCB_KEPT_LS + 1][OCB_WIDE_BLOCK];
    uint8_t l_star[OCB_WIDE_BLOCK];
    struct ocb_lane text, aad;
    uint8_t aad_buffer[OCB_WIDE_BLOCK];
    size_t aad_buffered;
    /* Kept because many nonces in a row share them. An all-zero `top` matches no nonce. */
    uint8_t top[OCB_WIDE_BLOCK], stretch[OCB_WIDE_BLOCK * 3 / 2];
    /* The encrypted ending, which holds if the text ends after `guessed_length` bytes, unless 0. */
    uint8_t guess[OCB_ENDING_BLOCKS * OCB_NARROW_BLOCK];
    size_t guessed_length;
};

/* A wide block gives all of its first byte to the tag's length. */
static inline size_t ocb_max_nonce(size_t block_size)
{
    return block_size == OCB_NARROW_BLOCK ? block_size - 1 : block_size - 2;
}

/* Call again after a change of key or tweak. */
void ocb_set_key(struct ocb *ocb, struct block_key *key);
void ocb_start(struct ocb *ocb, struct block_key *key, const uint8_t *nonce, size_t length,
               size_t tag_length);
void ocb_authenticate(struct ocb *ocb, struct block_key *key, const uint8_t *data, size_t length);

/* Only a message's last call may end in a partial block. */
void ocb_crypt(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length);

/*
 * Encrypts whole narrow blocks. If they are few and the message's first, it guesses that only the
 * partial block `rest` will follow, and the blocks that ocb_finish() would then need join the
 * batch.
 */
void ocb_encrypt_ahead(struct ocb *ocb, struct block_key *key, uint8_t *out, const uint8_t *in,
                       size_t length, const uint8_t *rest, size_t rest_length);

/* Takes the last `length` bytes of text, less than a block, and writes a block that starts with the
 * tag. */
void ocb_finish(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
                const uint8_t *in, size_t length, uint8_t *tag);
