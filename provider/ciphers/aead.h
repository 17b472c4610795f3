/*
 * What the authenticated modes share: the life of a message, and of its tag.
 *
 * - The phase only moves forward, except that an init with a new IV makes it FRESH. So an IV
 *   serves one message, and DONE always describes the message under the current IV.
 * - A message starts with its first data, not in init, since the key, IV, tweak and tag length may
 *   come in any order. Until then they may all change.
 * - A new key or direction spoils a message that is under way, and any init spoils a finished one.
 * - With `has_tag`, `tag` is the computed tag when encrypting and the expected one when decrypting.
 *   A change of direction clears it, so one never passes for the other.
 */
#pragma once

#include "provider/ciphers/buffers.h"

enum {
    USUAL_TAG = 16
};

enum aead_phase {
    AEAD_FRESH,      /* the IV, once there is one, is unused */
    AEAD_HAS_LENGTH, /* the text's length is declared, but there is no data yet */
    AEAD_IN_AAD,
    AEAD_IN_TEXT,
    AEAD_TEXT_ENDED, /* no more text can follow, but the tag is still to come */
    AEAD_DONE,
    AEAD_SPOILED, /* failed or abandoned */
};

/* The first member of an authenticated mode's state. */
struct aead {
    enum aead_phase phase;
    bool subkeys_are_current;
    bool has_tag;
    uint8_t tag[MAX_BLOCK_BYTES];
    size_t tag_length;
};

static inline struct aead *aead_of(const struct cipher *cipher)
{
    return cipher->state;
}

static inline bool aead_is_under_way(const struct cipher *cipher)
{
    return aead_of(cipher)->phase > AEAD_FRESH && aead_of(cipher)->phase < AEAD_DONE;
}

/* For struct mode. */
void aead_set_defaults(struct cipher *cipher);
int aead_before_init(struct cipher *cipher, struct changes changes);
int aead_before_tweak(struct cipher *cipher);
int aead_one_shot(struct cipher *cipher, const struct buffers *buffers);
extern const struct cipher_param aead_params[];

#define AEAD_MODE .is_aead = true, .has_custom_iv = true, .shared_params = aead_params
#define AEAD_TAG OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, NULL, 0)

/* Fails unless there is an IV, and its message has not ended. */
int aead_check_open(const struct cipher *cipher);

/* Fails if decrypting with no tag to compare. */
int aead_check_tag_given(const struct cipher *cipher);

/* Fails if `more` bytes would take a message past `limit`. */
int aead_check_limit(const struct cipher *cipher, uint64_t so_far, size_t more, uint64_t limit);

/* Constant-time. */
bool aead_is_expected_tag(const struct aead *aead, const uint8_t *tag);

/* Ends the message: keeps `tag`, or when decrypting compares it. Then wipes it. */
int aead_conclude(struct cipher *cipher, uint8_t *tag, size_t length);

/* The same, for a mode that has all of the text in one update, and wipes it on failure. */
int aead_conclude_text(struct cipher *cipher, const struct buffers *buffers,
                       uint8_t tag[USUAL_TAG]);

/* Hands out the computed tag, or takes the expected one, with a length from `least` to `most`. */
int aead_answer_tag(struct cipher *cipher, OSSL_PARAM *param, size_t least, size_t most);
int aead_take_tag(struct cipher *cipher, const OSSL_PARAM *param, size_t least, size_t most);

/* For modes where the tag's length goes into the message's first block. */
int aead_set_tag_length(struct cipher *cipher, size_t length, size_t least);
