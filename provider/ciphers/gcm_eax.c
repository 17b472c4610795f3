/* GCM and EAX, which follow one call sequence: associated data, text, and a tag of any length. */
#include <limits.h>
#include <openssl/evp.h>

#include "provider/ciphers/aead.h"

enum {
    GCM_MAX_IV = 128 /* as for AES */
};

static bool is_gcm(const struct cipher *cipher)
{
    return cipher->algorithm->mode == &gcm_mode;
}

static int check_iv_length(const struct cipher *cipher, size_t length)
{
    return is_gcm(cipher) ? cipher_check_iv_range(cipher, length, 1, GCM_MAX_IV)
                          : cipher_check_iv_range(cipher, length, 0, INT_MAX);
}

/* Put off until the first data, since the key, IV and tweak may come in any order. */
static int open_message(struct cipher *cipher)
{
    struct aead_state *state = &cipher->aead;
    struct block_key *key = &cipher->keys[0];

    if (!aead_check_open(cipher))
        return 0;
    if (state->phase != AEAD_FRESH)
        return 1;
    if (is_gcm(cipher)) {
        if (!state->subkeys_are_current)
            gcm_set_key(&state->gcm, key, cipher->provider->plans.ghash);
        gcm_start(&state->gcm, key, cipher_iv(cipher), cipher->iv_length);
    } else {
        if (!state->subkeys_are_current)
            eax_set_key(&state->eax, key);
        eax_start(&state->eax, key, cipher_iv(cipher), cipher->iv_length);
    }
    state->subkeys_are_current = true;
    state->phase = AEAD_IN_AAD;
    return 1;
}

static int check_gcm_limit(const struct cipher *cipher, uint64_t so_far, size_t more,
                           uint64_t limit)
{
    if (more > limit - so_far)
        return FAIL(cipher->provider, TOO_MUCH_DATA, "GCM takes at most %llu bytes under one IV",
                    (unsigned long long)limit);
    return 1;
}

static int authenticate(struct cipher *cipher, const struct transfer *transfer)
{
    struct aead_state *state = &cipher->aead;

    if (state->phase == AEAD_IN_TEXT)
        return FAIL(cipher->provider, WRONG_ORDER, "pass all associated data before the text");
    if (!check_input(cipher, transfer) ||
        (is_gcm(cipher) &&
         !check_gcm_limit(cipher, state->gcm.aad_length, transfer->length, GCM_MAX_AAD)))
        return 0;
    if (is_gcm(cipher))
        gcm_authenticate(&state->gcm, transfer->in, transfer->length);
    else
        eax_authenticate(&state->eax, &cipher->keys[0], transfer->in, transfer->length);
    return 1;
}

static int crypt_text(struct cipher *cipher, const struct transfer *transfer)
{
    struct aead_state *state = &cipher->aead;
    struct block_key *key = &cipher->keys[0];

    if ((is_gcm(cipher) &&
         !check_gcm_limit(cipher, state->gcm.text_length, transfer->length, GCM_MAX_TEXT)) ||
        !check_buffers(cipher, transfer))
        return 0;
    if (is_gcm(cipher))
        gcm_crypt(&state->gcm, key, cipher->encrypting, transfer->out, transfer->in,
                  transfer->length);
    else
        eax_crypt(&state->eax, key, cipher->encrypting, transfer->out, transfer->in,
                  transfer->length);
    state->phase = AEAD_IN_TEXT;
    return 1;
}

static int update(struct cipher *cipher, const struct transfer *transfer)
{
    if (!open_message(cipher) ||
        (transfer->length > 0 && !(transfer->out ? crypt_text : authenticate)(cipher, transfer)))
        return 0;
    *transfer->written = transfer->length;
    return 1;
}

static int finish(struct cipher *cipher, UNUSED const struct transfer *transfer)
{
    uint8_t tag[MAX_BLOCK_BYTES];

    if (!open_message(cipher) || !aead_check_tag_given(cipher))
        return 0;
    if (is_gcm(cipher))
        gcm_finish(&cipher->aead.gcm, tag);
    else
        eax_finish(&cipher->aead.eax, &cipher->keys[0], tag);
    if (cipher->encrypting)
        aead_set_defaults(cipher);
    return aead_conclude(cipher, tag, block_size(&cipher->keys[0]));
}

static int release_tweak(struct cipher *cipher)
{
    if (aead_is_under_way(cipher))
        return FAIL(cipher->provider, LATE_PARAMETER, "set the tweak before the message's data");
    cipher->aead.subkeys_are_current = false;
    return 1;
}

static int get_param(struct cipher *cipher, OSSL_PARAM *param)
{
    if (is_tag(param))
        return aead_answer_tag(cipher, param, 1, primitive_block_size(cipher->algorithm));
    if (is_named(param, OSSL_CIPHER_PARAM_IV) || is_named(param, OSSL_CIPHER_PARAM_UPDATED_IV))
        return cipher_check_iv(cipher) && cipher_get_common_param(cipher, param);
    return aead_get_param(cipher, param);
}

static int set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (is_tag(param))
        return aead_take_tag(cipher, param, 1, primitive_block_size(cipher->algorithm));
    return cipher_set_common_param(cipher, param);
}

/* EAX reports GCM's mode too: for a mode that they do not know, PHP and Node drop the tag. */
#define LIKE_GCM                                                                                   \
    AEAD_MODE, .evp_mode = EVP_CIPH_GCM_MODE, .keys = 1, .set_defaults = aead_set_defaults,        \
               .check_iv_length = check_iv_length, .rewind = aead_rewind, .update = update,        \
               .finish = finish, .get_param = get_param, .set_param = set_param

const struct mode gcm_mode = {LIKE_GCM};
const struct mode eax_mode = {LIKE_GCM, .release_tweak = release_tweak};
