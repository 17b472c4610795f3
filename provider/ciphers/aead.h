/* What the authenticated modes share: the life of a message, and of its tag. */
#pragma once

#include "provider/ciphers/buffers.h"

enum {
    USUAL_TAG = 16
};

#define AEAD_MODE .is_aead = true, .has_custom_iv = true

/* For struct mode. */
void aead_set_defaults(struct cipher *cipher);
void aead_rewind(struct cipher *cipher, struct news news);
int aead_get_param(struct cipher *cipher, OSSL_PARAM *param);

static inline bool aead_is_under_way(const struct cipher *cipher)
{
    return cipher->aead.phase > AEAD_FRESH && cipher->aead.phase < AEAD_DONE;
}

static inline bool is_tag(const OSSL_PARAM *param)
{
    return is_named(param, OSSL_CIPHER_PARAM_AEAD_TAG);
}

/* Fails unless there is an IV, and its message has not ended. */
int aead_check_open(const struct cipher *cipher);

/* Fails if decrypting with no tag to compare. */
int aead_check_tag_given(const struct cipher *cipher);

/* Ends the message: keeps `tag`, or when decrypting compares it. Then wipes it. */
int aead_conclude(struct cipher *cipher, uint8_t *tag, size_t length);

/* Hands out the computed tag, or takes the expected one, with a length from `least` to `most`. */
int aead_answer_tag(struct cipher *cipher, OSSL_PARAM *param, size_t least, size_t most);
int aead_take_tag(struct cipher *cipher, const OSSL_PARAM *param, size_t least, size_t most);

/* For OCB and CCM, where the tag's length goes into the message's first block. */
int aead_set_tag_length(struct cipher *cipher, size_t length, size_t least);
