#include "provider/ciphers/aead.h"

void aead_set_defaults(struct cipher *cipher)
{
    cipher->aead.tag_length = min_size(USUAL_TAG, primitive_block_size(cipher->algorithm));
}

void aead_rewind(struct cipher *cipher, struct news news)
{
    struct aead_state *state = &cipher->aead;

    if (news.key)
        state->subkeys_are_current = false;
    /* An expected tag may come before the IV. A computed one must never pass for expected. */
    if (news.direction || (news.iv && cipher->encrypting))
        state->has_tag = false;
    /* The last message's success must not be taken for that of an empty next one. */
    if (news.iv)
        state->phase = AEAD_FRESH;
    else if (state->phase == AEAD_DONE ||
             ((news.direction || news.key) && aead_is_under_way(cipher)))
        state->phase = AEAD_SPOILED;
}

int aead_get_param(struct cipher *cipher, OSSL_PARAM *param)
{
    const size_t length = cipher->aead.tag_length;
    if (is_tag(param))
        return aead_answer_tag(cipher, param, length, length);
    if (is_named(param, OSSL_CIPHER_PARAM_AEAD_TAGLEN))
        return answer_number(cipher->provider, param, length);
    if (is_named(param, OSSL_CIPHER_PARAM_AEAD_TLS1_GET_IV_GEN))
        return FAIL(cipher->provider, BAD_PARAMETER,
                    "%s is for TLS records; pass each IV to an init call", param->key);
    return cipher_get_common_param(cipher, param);
}

int aead_check_open(const struct cipher *cipher)
{
    if (!cipher_check_iv(cipher))
        return 0;
    if (cipher->aead.phase >= AEAD_DONE)
        return FAIL(cipher->provider, IV_USED,
                    "the message has ended; start the next with an init call that passes a new IV");
    return 1;
}

int aead_check_tag_given(const struct cipher *cipher)
{
    if (!cipher->encrypting && !cipher->aead.has_tag)
        return FAIL(cipher->provider, NO_TAG, "set the expected tag first");
    return 1;
}

/* Out of line, or parts of the right tag stay in registers that raising the error would spill. */
NEVER_INLINE bool is_expected_tag(const struct aead_state *state, const uint8_t *tag)
{
    return secrets_equal(tag, state->tag, state->tag_length);
}

int aead_conclude(struct cipher *cipher, uint8_t *tag, size_t length)
{
    struct aead_state *state = &cipher->aead;
    bool authentic = true;

    if (cipher->encrypting) {
        memcpy(state->tag, tag, length);
        state->has_tag = true;
    } else {
        authentic = is_expected_tag(state, tag);
    }
    wipe(tag, length);
    if (!authentic) {
        state->phase = AEAD_SPOILED;
        return FAIL(cipher->provider, AUTHENTICATION_FAILED,
                    "the tag does not match; discard the plaintext");
    }
    state->phase = AEAD_DONE;
    return 1;
}

static int check_tag_length(const struct cipher *cipher, size_t length, size_t least, size_t most)
{
    if (length >= least && length <= most)
        return 1;
    if (least == most)
        return FAIL(cipher->provider, WRONG_TAG_LENGTH, "the tag is set to %zu bytes, not %zu",
                    least, length);
    return FAIL(cipher->provider, WRONG_TAG_LENGTH, "%s takes a tag of %zu to %zu bytes, not %zu",
                cipher->algorithm->name, least, most, length);
}

int aead_answer_tag(struct cipher *cipher, OSSL_PARAM *param, size_t least, size_t most)
{
    if (!cipher->encrypting || !cipher->aead.has_tag)
        return FAIL(cipher->provider, WRONG_ORDER, "read the tag after finishing an encryption");
    return check_tag_length(cipher, param->data_size, least, most) &&
           answer_octets(cipher->provider, param, cipher->aead.tag, param->data_size);
}

int aead_take_tag(struct cipher *cipher, const OSSL_PARAM *param, size_t least, size_t most)
{
    struct octets tag;

    if (cipher->encrypting)
        return FAIL(cipher->provider, WRONG_ORDER, "set a tag only when decrypting");
    if (!read_octets(cipher->provider, param, &tag) ||
        !check_tag_length(cipher, tag.length, least, most))
        return 0;
    memcpy(cipher->aead.tag, tag.data, tag.length);
    cipher->aead.tag_length = tag.length;
    cipher->aead.has_tag = true;
    return 1;
}

int aead_set_tag_length(struct cipher *cipher, size_t length, size_t least)
{
    struct aead_state *state = &cipher->aead;

    if (length == state->tag_length)
        return 1;
    if (!check_tag_length(cipher, length, least, USUAL_TAG))
        return 0;
    if (aead_is_under_way(cipher) && state->phase != AEAD_HAS_LENGTH)
        return FAIL(cipher->provider, LATE_PARAMETER, "set the tag's length before any data");
    state->tag_length = length;
    state->has_tag = false;
    return 1;
}
