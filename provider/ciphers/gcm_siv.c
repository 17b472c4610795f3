/*
 * GCM-SIV. Associated data may come in pieces, and then one update takes the whole text. As with
 * AES, final gives the verdict on the tag, but a text that will fail it has already been wiped.
 */
#include "impl/modes/gcm_siv.h"

#include <openssl/evp.h>

#include "provider/ciphers/aead.h"

enum {
    MASTER_KEY,
    MESSAGE_KEY,
};

struct gcm_siv_state {
    struct aead aead;
    struct gcm_siv siv;
    uint8_t computed_tag[GCM_SIV_BLOCK];
};

/* This mode survives a repeated IV, so as with AES any init between messages starts the next. */
static int before_init(struct cipher *cipher, struct changes changes)
{
    changes.iv = changes.iv || !aead_is_under_way(cipher);
    return aead_before_init(cipher, changes);
}

static int open_message(struct cipher *cipher)
{
    struct gcm_siv_state *state = cipher->state;
    struct gcm_siv_keys keys;

    if (!cipher_check_iv(cipher))
        return 0;
    if (state->aead.phase > AEAD_IN_AAD)
        return FAIL(cipher->provider, WRONG_ORDER,
                    "GCM-SIV takes the whole text in its last update; start the next message with "
                    "an init call that passes an IV");
    if (state->aead.phase == AEAD_IN_AAD)
        return 1;
    gcm_siv_derive(&keys, &cipher->keys[MASTER_KEY], cipher->key_length, cipher->iv);
    gcm_siv_start(&state->siv, cipher->provider->plans.ghash, &keys, cipher->iv);
    if (!cipher_expand_key(cipher, MESSAGE_KEY, keys.encryption, cipher->key_length))
        return 0;
    state->aead.phase = AEAD_IN_AAD;
    return 1;
}

static int authenticate(struct cipher *cipher, const struct buffers *buffers)
{
    struct gcm_siv_state *state = cipher->state;

    if (!check_input(cipher, buffers) ||
        !aead_check_limit(cipher, state->siv.aad_length, buffers->length, GCM_SIV_MAX_BYTES))
        return 0;
    gcm_siv_authenticate(&state->siv, buffers->in, buffers->length);
    return 1;
}

static int crypt_text(struct cipher *cipher, const struct buffers *buffers)
{
    struct gcm_siv_state *state = cipher->state;
    struct block_key *key = &cipher->keys[MESSAGE_KEY];

    if (!aead_check_limit(cipher, 0, buffers->length, GCM_SIV_MAX_BYTES) ||
        !aead_check_tag_given(cipher) || !check_buffers(cipher, buffers))
        return 0;
    if (cipher->encrypting) {
        gcm_siv_encrypt(&state->siv, key, buffers->out, buffers->in, buffers->length,
                        state->computed_tag);
        return aead_conclude(cipher, state->computed_tag, GCM_SIV_BLOCK);
    }
    gcm_siv_decrypt(&state->siv, key, buffers->out, buffers->in, buffers->length, state->aead.tag,
                    state->computed_tag);
    if (aead_is_expected_tag(&state->aead, state->computed_tag)) {
        state->aead.phase = AEAD_DONE;
    } else {
        wipe(buffers->out, buffers->length);
        state->aead.phase = AEAD_SPOILED;
    }
    return 1;
}

static int update(struct cipher *cipher, const struct buffers *buffers)
{
    /* Real text may still follow, so an empty one waits for final. */
    if (buffers->length == 0)
        return 1;
    if (!open_message(cipher) || !(buffers->out ? crypt_text : authenticate)(cipher, buffers))
        return 0;
    *buffers->written = buffers->length;
    return 1;
}

static int finish(struct cipher *cipher, const struct buffers *buffers)
{
    const struct gcm_siv_state *state = cipher->state;
    const struct aead *aead = &state->aead;
    uint8_t nothing[1] = {0};

    if (aead->phase <= AEAD_IN_AAD &&
        !(open_message(cipher) &&
          crypt_text(cipher, &(struct buffers){nothing, buffers->written, 0, nothing, 0})))
        return 0;
    /* The expected tag may have been set again since the text. */
    if (aead->phase != AEAD_DONE ||
        !(cipher->encrypting || aead_is_expected_tag(aead, state->computed_tag)))
        return FAIL(cipher->provider, AUTHENTICATION_FAILED,
                    "the tag does not match, or the message was abandoned");
    return 1;
}

/* As with AES, a tag is ignored when encrypting: programs set one to state its length. */
static int set_tag(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (cipher->encrypting)
        return aead_set_tag_length(cipher, param->data_size, GCM_SIV_BLOCK);
    return aead_take_tag(cipher, param, GCM_SIV_BLOCK, GCM_SIV_BLOCK);
}

static const struct cipher_param params[] = {
    {AEAD_TAG, .set = set_tag},
    {.listing = OSSL_PARAM_END},
};

/* It reports GCM's mode: for a mode that it does not know, PHP drops the tag. */
const struct mode gcm_siv_mode = {
    AEAD_MODE,
    .evp_mode = EVP_CIPH_GCM_MODE,
    .traits = SEINE_TRAIT_TAG_FIXED | SEINE_TRAIT_ONE_UPDATE,
    .longest_text = GCM_SIV_MAX_BYTES,
    .keys = 2,
    .state_size = sizeof(struct gcm_siv_state),
    .set_defaults = aead_set_defaults,
    .before_init = before_init,
    .update = update,
    .finish = finish,
    .one_shot = aead_one_shot,
    .params = params,
};
