/*
 * CCM. A message is the text's length (an update with no buffers), then one update of associated
 * data, then one of text. The first two are optional, but the second needs the first.
 */
#include "impl/modes/ccm.h"

#include <openssl/evp.h>

#include "provider/ciphers/aead.h"

enum {
    MIN_TAG = 4,
    DEFAULT_TAG = 12, /* as for AES */
};

struct ccm_state {
    struct aead aead;
    struct ccm ccm;
    size_t text_length;
};

static void set_defaults(struct cipher *cipher)
{
    /* AES-CCM too advertises an IV of 12 bytes, yet starts with one of 7. */
    cipher->iv_length = CCM_MIN_NONCE;
    aead_of(cipher)->tag_length = DEFAULT_TAG;
}

static int check_iv_length(const struct cipher *cipher, size_t length)
{
    return cipher_check_iv_range(cipher, length, CCM_MIN_NONCE, CCM_MAX_NONCE);
}

/* A caller that went by the advertised length would count in bytes that CCM never reads. */
static int check_encrypting_iv(const struct cipher *cipher)
{
    if (!cipher->has_iv_length)
        return FAIL(cipher->provider, MISSING_PARAMETER,
                    "set ivlen before the IV: CCM would use only %d of the %zu bytes that it "
                    "advertises",
                    CCM_MIN_NONCE, cipher->algorithm->iv_length);
    return 1;
}

static int declare_length(struct cipher *cipher, size_t length)
{
    struct ccm_state *state = cipher->state;

    if (state->aead.phase == AEAD_IN_AAD)
        return FAIL(cipher->provider, WRONG_ORDER,
                    "declare the text's length before the associated data");
    if (length > ccm_max_text(cipher->iv_length))
        return FAIL(cipher->provider, TOO_MUCH_DATA,
                    "with an IV of %zu bytes CCM takes at most %llu bytes; use a shorter IV",
                    cipher->iv_length, (unsigned long long)ccm_max_text(cipher->iv_length));
    state->text_length = length;
    state->aead.phase = AEAD_HAS_LENGTH;
    return 1;
}

static void start(struct cipher *cipher, const uint8_t *aad, size_t aad_length)
{
    struct ccm_state *state = cipher->state;
    const struct ccm_header header = {
        cipher->iv, aad, cipher->iv_length, aad_length, state->text_length, state->aead.tag_length};
    ccm_start(&state->ccm, &cipher->keys[0], &header);
    state->aead.phase = AEAD_IN_AAD;
}

static int authenticate(struct cipher *cipher, const struct buffers *buffers)
{
    if (buffers->length == 0)
        return 1;
    if (aead_of(cipher)->phase != AEAD_HAS_LENGTH)
        return FAIL(cipher->provider, WRONG_ORDER,
                    "declare the text's length, then pass all associated data in one update");
    start(cipher, buffers->in, buffers->length);
    return 1;
}

static int crypt_text(struct cipher *cipher, const struct buffers *buffers)
{
    struct ccm_state *state = cipher->state;
    uint8_t tag[CCM_BLOCK];

    if (state->aead.phase == AEAD_FRESH && !declare_length(cipher, buffers->length))
        return 0;
    if (buffers->length != state->text_length)
        return FAIL(cipher->provider, WRONG_INPUT_LENGTH,
                    "pass the declared %zu bytes in one update, not %zu", state->text_length,
                    buffers->length);
    if (!aead_check_tag_given(cipher) || !check_buffers(cipher, buffers))
        return 0;
    if (state->aead.phase == AEAD_HAS_LENGTH)
        start(cipher, NULL, 0);
    ccm_crypt(&state->ccm, &cipher->keys[0], cipher->encrypting, buffers->out, buffers->in,
              buffers->length, tag);
    if (!aead_conclude_text(cipher, buffers, tag))
        return 0;
    /* As with AES, each decryption needs its own tag. */
    state->aead.has_tag = cipher->encrypting;
    return 1;
}

static int update(struct cipher *cipher, const struct buffers *buffers)
{
    if (buffers->out && !buffers->in)
        return check_input(cipher, buffers);
    if (!aead_check_open(cipher) || (cipher->encrypting && !check_encrypting_iv(cipher)))
        return 0;
    if (!buffers->in ? !declare_length(cipher, buffers->length)
                     : !(buffers->out ? crypt_text : authenticate)(cipher, buffers))
        return 0;
    *buffers->written = buffers->length;
    return 1;
}

/* The text's update has done all the work, unless there was none: that is an empty text. */
static int finish(struct cipher *cipher, const struct buffers *buffers)
{
    uint8_t nothing[1] = {0};
    return aead_of(cipher)->phase == AEAD_DONE ||
           update(cipher, &(struct buffers){nothing, buffers->written, 0, nothing, 0});
}

/* No input ends the message, except where it declares the length. */
static int one_shot(struct cipher *cipher, const struct buffers *buffers)
{
    return (!buffers->out && buffers->length > 0 ? update : aead_one_shot)(cipher, buffers);
}

static int get_tag(struct cipher *cipher, OSSL_PARAM *param)
{
    struct aead *aead = aead_of(cipher);

    if (!aead_answer_tag(cipher, param, aead->tag_length, aead->tag_length))
        return 0;
    /* As with AES, the tag can be read once. */
    aead->has_tag = false;
    return 1;
}

static int set_tag(struct cipher *cipher, const OSSL_PARAM *param)
{
    const size_t length = param->data_size;

    if (length % 2 != 0)
        return FAIL(cipher->provider, WRONG_TAG_LENGTH,
                    "CCM takes a tag of even length, not %zu bytes", length);
    if (!param->data)
        return aead_set_tag_length(cipher, length, MIN_TAG);
    return (cipher->encrypting || aead_set_tag_length(cipher, length, MIN_TAG)) &&
           aead_take_tag(cipher, param, length, length);
}

static int get_longest_text(struct cipher *cipher, OSSL_PARAM *param)
{
    return answer_number(cipher->provider, param, ccm_max_text(cipher->iv_length));
}

static const struct cipher_param params[] = {
    {AEAD_TAG, get_tag, set_tag},
    {OSSL_PARAM_uint64(SEINE_PARAM_MAX_TEXT_LENGTH, NULL), .get = get_longest_text},
    {.listing = OSSL_PARAM_END},
};

const struct mode ccm_mode = {
    AEAD_MODE,
    .evp_mode = EVP_CIPH_CCM_MODE,
    .traits = SEINE_TRAIT_TAG_DECLARED | SEINE_TRAIT_TEXT_DECLARED | SEINE_TRAIT_ONE_UPDATE,
    .keys = 1,
    .state_size = sizeof(struct ccm_state),
    .set_defaults = set_defaults,
    .before_init = aead_before_init,
    .check_iv_length = check_iv_length,
    .check_encrypting_iv = check_encrypting_iv,
    .update = update,
    .finish = finish,
    .one_shot = one_shot,
    .params = params,
};
