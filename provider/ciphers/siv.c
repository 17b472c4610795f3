/*
 * SIV. Each update without output is one associated string, of which a nonce is by custom the
 * last. One update then takes the whole text. As with AES, passing the key starts a message.
 */
#include "impl/modes/siv.h"

#include <openssl/evp.h>

#include "provider/ciphers/aead.h"

enum {
    MAC_KEY,
    CTR_KEY,
};

struct siv_state {
    struct aead aead;
    struct siv siv;
    size_t strings;
    bool text_is_empty, has_had_init;
};

static int before_init(struct cipher *cipher, struct changes changes)
{
    struct siv_state *state = cipher->state;

    /* An older `openssl speed` starts like this, and then counts refused updates as work. */
    if (!state->has_had_init && changes.ignored_iv && !changes.key)
        return FAIL(cipher->provider, IV_NOT_ALLOWED,
                    "SIV has no IV; pass NULL, and any nonce as the last associated string");
    state->has_had_init = true;
    if (changes.key)
        state->text_is_empty = false;
    changes.iv = changes.key;
    return aead_before_init(cipher, changes);
}

static int open_message(struct cipher *cipher)
{
    struct siv_state *state = cipher->state;

    if (state->aead.phase >= AEAD_DONE)
        return FAIL(cipher->provider, WRONG_ORDER,
                    "SIV takes the whole text in its last update; start the next message with an "
                    "init call that passes the key");
    if (state->aead.phase != AEAD_IN_AAD) {
        siv_start(&state->siv, &cipher->keys[MAC_KEY]);
        state->strings = 0;
        state->aead.phase = AEAD_IN_AAD;
    }
    return 1;
}

static int authenticate(struct cipher *cipher, const struct buffers *buffers)
{
    struct siv_state *state = cipher->state;

    if (state->strings == SIV_MAX_STRINGS)
        return FAIL(cipher->provider, TOO_MUCH_DATA, "SIV takes at most %d associated strings",
                    SIV_MAX_STRINGS);
    if (!check_input(cipher, buffers))
        return 0;
    siv_authenticate(&state->siv, &cipher->keys[MAC_KEY], buffers->in, buffers->length);
    state->strings++;
    return 1;
}

static int crypt_text(struct cipher *cipher, const struct buffers *buffers)
{
    struct siv_state *state = cipher->state;
    struct block_key *mac_key = &cipher->keys[MAC_KEY], *ctr_key = &cipher->keys[CTR_KEY];
    uint8_t tag[SIV_BLOCK];

    if (!aead_check_tag_given(cipher) || !check_buffers(cipher, buffers))
        return 0;
    if (cipher->encrypting)
        siv_encrypt(&state->siv, mac_key, ctr_key, buffers->out, buffers->in, buffers->length, tag);
    else
        siv_decrypt(&state->siv, mac_key, ctr_key, buffers->out, buffers->in, buffers->length,
                    state->aead.tag, tag);
    return aead_conclude_text(cipher, buffers, tag);
}

static int update(struct cipher *cipher, const struct buffers *buffers)
{
    struct siv_state *state = cipher->state;

    /* Real text may still follow, so an empty one waits for final. */
    if (buffers->out && buffers->length == 0) {
        state->text_is_empty = true;
        return 1;
    }
    if (!open_message(cipher) || !(buffers->out ? crypt_text : authenticate)(cipher, buffers))
        return 0;
    *buffers->written = buffers->length;
    return 1;
}

static int finish(struct cipher *cipher, const struct buffers *buffers)
{
    const struct siv_state *state = cipher->state;
    uint8_t nothing[1] = {0};

    if (state->aead.phase == AEAD_DONE)
        return 1;
    if (state->aead.phase == AEAD_SPOILED)
        return FAIL(cipher->provider, AUTHENTICATION_FAILED,
                    "this message failed or was abandoned");
    if (!state->text_is_empty)
        return FAIL(cipher->provider, WRONG_ORDER,
                    "pass the text, even an empty one, to an update first");
    return open_message(cipher) &&
           crypt_text(cipher, &(struct buffers){nothing, buffers->written, 0, nothing, 0});
}

/* As with AES, a tag is ignored when encrypting: programs set one to state its length. */
static int set_tag(struct cipher *cipher, const OSSL_PARAM *param)
{
    return cipher->encrypting || aead_take_tag(cipher, param, SIV_BLOCK, SIV_BLOCK);
}

static const struct cipher_param params[] = {
    {AEAD_TAG, .set = set_tag},
    {.listing = OSSL_PARAM_END},
};

/* It reports GCM's mode: for a mode that they do not know, PHP and Node drop the tag. */
const struct mode siv_mode = {
    AEAD_MODE,
    .evp_mode = EVP_CIPH_GCM_MODE,
    .traits = SEINE_TRAIT_TAG_FIXED | SEINE_TRAIT_TAG_LEADS | SEINE_TRAIT_AAD_LIST |
              SEINE_TRAIT_ONE_UPDATE,
    .keys = 2,
    .state_size = sizeof(struct siv_state),
    .set_defaults = aead_set_defaults,
    .before_init = before_init,
    .set_key = cipher_set_key_halves,
    .update = update,
    .finish = finish,
    .one_shot = aead_one_shot,
    .params = params,
};
