#include "provider/ciphers/aead.h"

#include "provider/ciphers/parameters.h"

void aead_set_defaults(struct cipher *cipher)
{
    aead_of(cipher)->tag_length = min_size(USUAL_TAG, primitive_block_size(cipher->algorithm));
}

int aead_before_init(struct cipher *cipher, struct changes changes)
{
    struct aead *aead = aead_of(cipher);

    if (changes.key)
        aead->subkeys_are_current = false;
    /* An expected tag may come before the IV. A computed one must never pass for expected. */
    if (changes.direction || (changes.iv && cipher->encrypting))
        aead->has_tag = false;
    /* The last message's success must not be taken for that of an empty next one. */
    if (changes.iv)
        aead->phase = AEAD_FRESH;
    else if (aead->phase == AEAD_DONE ||
             ((changes.direction || changes.key) && aead_is_under_way(cipher)))
        aead->phase = AEAD_SPOILED;
    return 1;
}

int aead_before_tweak(struct cipher *cipher)
{
    if (aead_is_under_way(cipher))
        return FAIL(cipher->provider, LATE_PARAMETER, "set the tweak before the message's data");
    aead_of(cipher)->subkeys_are_current = false;
    return 1;
}

int aead_one_shot(struct cipher *cipher, const struct buffers *buffers)
{
    const struct mode *mode = cipher->algorithm->mode;
    return (buffers->in ? mode->update : mode->finish)(cipher, buffers);
}

int aead_check_open(const struct cipher *cipher)
{
    if (!cipher_check_iv(cipher))
        return 0;
    if (aead_of(cipher)->phase >= AEAD_DONE)
        return FAIL(cipher->provider, IV_USED,
                    "the message has ended; start the next with an init call that passes a new IV");
    return 1;
}

int aead_check_tag_given(const struct cipher *cipher)
{
    if (!cipher->encrypting && !aead_of(cipher)->has_tag)
        return FAIL(cipher->provider, NO_TAG, "set the expected tag first");
    return 1;
}

int aead_check_limit(const struct cipher *cipher, uint64_t so_far, size_t more, uint64_t limit)
{
    if (more > limit - so_far)
        return FAIL(cipher->provider, TOO_MUCH_DATA, "%s takes at most %llu bytes under one IV",
                    cipher->algorithm->name, (unsigned long long)limit);
    return 1;
}

/* Out of line, or parts of the right tag stay in registers that raising the error would spill. */
__attribute__((noinline)) bool aead_is_expected_tag(const struct aead *aead, const uint8_t *tag)
{
    return secrets_equal(tag, aead->tag, aead->tag_length);
}

int aead_conclude(struct cipher *cipher, uint8_t *tag, size_t length)
{
    struct aead *aead = aead_of(cipher);
    bool authentic = true;

    if (cipher->encrypting) {
        memcpy(aead->tag, tag, length);
        aead->has_tag = true;
    } else {
        authentic = aead_is_expected_tag(aead, tag);
    }
    wipe(tag, length);
    if (!authentic) {
        aead->phase = AEAD_SPOILED;
        return FAIL(cipher->provider, AUTHENTICATION_FAILED,
                    "the tag does not match; discard the plaintext");
    }
    aead->phase = AEAD_DONE;
    return 1;
}

int aead_conclude_text(struct cipher *cipher, const struct buffers *buffers, uint8_t tag[USUAL_TAG])
{
    if (aead_conclude(cipher, tag, USUAL_TAG))
        return 1;
    wipe(buffers->out, buffers->length);
    return 0;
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
    if (!cipher->encrypting || !aead_of(cipher)->has_tag)
        return FAIL(cipher->provider, WRONG_ORDER, "read the tag after finishing an encryption");
    return check_tag_length(cipher, param->data_size, least, most) &&
           answer_octets(cipher->provider, param, aead_of(cipher)->tag, param->data_size);
}

int aead_take_tag(struct cipher *cipher, const OSSL_PARAM *param, size_t least, size_t most)
{
    struct octets tag;

    if (cipher->encrypting)
        return FAIL(cipher->provider, WRONG_ORDER, "set a tag only when decrypting");
    if (!read_octets(cipher->provider, param, &tag) ||
        !check_tag_length(cipher, tag.length, least, most))
        return 0;
    memcpy(aead_of(cipher)->tag, tag.data, tag.length);
    aead_of(cipher)->tag_length = tag.length;
    aead_of(cipher)->has_tag = true;
    return 1;
}

int aead_set_tag_length(struct cipher *cipher, size_t length, size_t least)
{
    struct aead *aead = aead_of(cipher);

    if (length == aead->tag_length)
        return 1;
    if (!check_tag_length(cipher, length, least, USUAL_TAG))
        return 0;
    if (aead_is_under_way(cipher) && aead->phase != AEAD_HAS_LENGTH)
        return FAIL(cipher->provider, LATE_PARAMETER, "set the tag's length before any data");
    aead->tag_length = length;
    aead->has_tag = false;
    return 1;
}

static int get_tag(struct cipher *cipher, OSSL_PARAM *param)
{
    const size_t length = aead_of(cipher)->tag_length;
    return aead_answer_tag(cipher, param, length, length);
}

static int get_tag_length(struct cipher *cipher, OSSL_PARAM *param)
{
    return answer_number(cipher->provider, param, aead_of(cipher)->tag_length);
}

static int fail_to_generate_iv(struct cipher *cipher, OSSL_PARAM *param)
{
    return cipher_fail_on_tls(cipher, param);
}

const struct cipher_param aead_params[] = {
    {AEAD_TAG, .get = get_tag},
    {OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_AEAD_TAGLEN, NULL), .get = get_tag_length},
    {{.key = OSSL_CIPHER_PARAM_AEAD_TLS1_GET_IV_GEN}, .get = fail_to_generate_iv},
    {.listing = OSSL_PARAM_END},
};
