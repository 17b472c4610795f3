#include "provider/ciphers/streaming_aead.h"

#include "provider/ciphers/parameters.h"

static int open_message(const struct streaming_steps *steps, struct cipher *cipher)
{
    struct aead *aead = aead_of(cipher);

    if (!aead_check_open(cipher))
        return 0;
    if (aead->phase == AEAD_FRESH) {
        if (!aead->subkeys_are_current)
            steps->set_key(cipher);
        steps->start(cipher);
        aead->subkeys_are_current = true;
        aead->phase = AEAD_IN_AAD;
    }
    return 1;
}

int streaming_update(const struct streaming_steps *steps, struct cipher *cipher,
                     const struct buffers *buffers)
{
    struct aead *aead = aead_of(cipher);

    if (!open_message(steps, cipher))
        return 0;
    if (buffers->length == 0)
        return 1;
    if (buffers->out) {
        if (!steps->crypt(cipher, buffers))
            return 0;
        aead->phase = AEAD_IN_TEXT;
    } else if (aead->phase == AEAD_IN_TEXT) {
        return FAIL(cipher->provider, WRONG_ORDER, "pass all associated data before the text");
    } else if (!check_input(cipher, buffers) || !steps->authenticate(cipher, buffers)) {
        return 0;
    }
    *buffers->written = buffers->length;
    return 1;
}

int streaming_finish(const struct streaming_steps *steps, struct cipher *cipher)
{
    uint8_t tag[MAX_BLOCK_BYTES];

    if (!open_message(steps, cipher) || !aead_check_tag_given(cipher))
        return 0;
    steps->compute_tag(cipher, tag);
    if (cipher->encrypting)
        aead_set_defaults(cipher);
    return aead_conclude(cipher, tag, block_size(&cipher->keys[0]));
}

static int get_tag(struct cipher *cipher, OSSL_PARAM *param)
{
    const struct aead *aead = aead_of(cipher);

    /* As with AES from OpenSSL 4.1, no buffer asks for the size. */
    if (!param->data && param->data_size == 0 && cipher->encrypting && aead->has_tag)
        return answer_octets(cipher->provider, param, aead->tag, aead->tag_length);
    return aead_answer_tag(cipher, param, 1, primitive_block_size(cipher->algorithm));
}

static int set_tag(struct cipher *cipher, const OSSL_PARAM *param)
{
    return aead_take_tag(cipher, param, 1, primitive_block_size(cipher->algorithm));
}

static int get_iv(struct cipher *cipher, OSSL_PARAM *param)
{
    return cipher_check_iv(cipher) && cipher_get_iv(cipher, param);
}

const struct cipher_param streaming_params[] = {
    {AEAD_TAG, get_tag, set_tag},
    {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_IV, NULL, 0), .get = get_iv},
    {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_UPDATED_IV, NULL, 0), .get = get_iv},
    {.listing = OSSL_PARAM_END},
};
