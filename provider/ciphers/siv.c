/*
 * SIV. Each update without output is one associated string, of which a nonce is by custom the
 * last. One update then takes the whole text. As with AES, passing the key starts a message.
 */
#include <openssl/evp.h>

#include "provider/ciphers/aead.h"

enum {
    MAC_KEY,
    CTR_KEY,
};

static void rewind_message(struct cipher *cipher, struct news news)
{
    news.iv = news.key;
    aead_rewind(cipher, news);
    if (news.key) {
        cipher->aead.strings = 0;
        cipher->aead.text_is_empty = cipher->aead.repeats = false;
    }
}

static int open_message(struct cipher *cipher)
{
    struct aead_state *state = &cipher->aead;

    if (state->phase >= AEAD_DONE && !state->repeats)
        return FAIL(cipher->provider, WRONG_ORDER,
                    "SIV takes the whole text in its last update; start the next message with an "
                    "init call that passes the key");
    if (state->phase != AEAD_IN_AAD) {
        siv_start(&state->siv, &cipher->keys[MAC_KEY]);
        state->strings = 0;
        state->phase = AEAD_IN_AAD;
    }
    return 1;
}

static int authenticate(struct cipher *cipher, const struct transfer *transfer)
{
    if (cipher->aead.strings == SIV_MAX_STRINGS)
        return FAIL(cipher->provider, TOO_MUCH_DATA, "SIV takes at most %d associated strings",
                    SIV_MAX_STRINGS);
    if (!check_input(cipher, transfer))
        return 0;
    siv_authenticate(&cipher->aead.siv, &cipher->keys[MAC_KEY], transfer->in, transfer->length);
    cipher->aead.strings++;
    return 1;
}

static int crypt_text(struct cipher *cipher, const struct transfer *transfer)
{
    struct aead_state *state = &cipher->aead;
    struct block_key *mac_key = &cipher->keys[MAC_KEY], *ctr_key = &cipher->keys[CTR_KEY];
    uint8_t tag[SIV_BLOCK];

    if (!aead_check_tag_given(cipher) || !check_buffers(cipher, transfer))
        return 0;
    if (cipher->encrypting)
        siv_encrypt(&state->siv, mac_key, ctr_key, transfer->out, transfer->in, transfer->length,
                    tag);
    else
        siv_decrypt(&state->siv, mac_key, ctr_key, transfer->out, transfer->in, transfer->length,
                    state->tag, tag);
    if (aead_conclude(cipher, tag, sizeof tag))
        return 1;
    wipe(transfer->out, transfer->length);
    return 0;
}

static int update(struct cipher *cipher, const struct transfer *transfer)
{
    /* Real text may still follow, so an empty one waits for final. */
    if (transfer->out && transfer->length == 0) {
        cipher->aead.text_is_empty = true;
        return 1;
    }
    if (!open_message(cipher) || !(transfer->out ? crypt_text : authenticate)(cipher, transfer))
        return 0;
    *transfer->written = transfer->length;
    return 1;
}

static int finish(struct cipher *cipher, const struct transfer *transfer)
{
    const struct aead_state *state = &cipher->aead;
    uint8_t nothing[1] = {0};

    if (state->phase == AEAD_DONE)
        return 1;
    if (state->phase == AEAD_SPOILED)
        return FAIL(cipher->provider, AUTHENTICATION_FAILED,
                    "this message failed or was abandoned");
    if (!state->text_is_empty)
        return FAIL(cipher->provider, WRONG_ORDER,
                    "pass the text, even an empty one, to an update first");
    return open_message(cipher) &&
           crypt_text(cipher, &(struct transfer){nothing, transfer->written, 0, nothing, 0});
}

static int set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    size_t speed;

    /* As with AES, a tag is ignored when encrypting: programs set one to state its length. */
    if (is_tag(param))
        return cipher->encrypting || aead_take_tag(cipher, param, SIV_BLOCK, SIV_BLOCK);
    if (!is_named(param, OSSL_CIPHER_PARAM_SPEED))
        return cipher_set_common_param(cipher, param);
    /* For `openssl speed`, which sends message after message without an init. */
    if (!read_size(cipher->provider, param, &speed))
        return 0;
    cipher->aead.repeats = speed == 1;
    return 1;
}

const struct mode siv_mode = {
    AEAD_MODE,
    .evp_mode = EVP_CIPH_SIV_MODE,
    .keys = 2,
    .set_defaults = aead_set_defaults,
    .rewind = rewind_message,
    .update = update,
    .finish = finish,
    .get_param = aead_get_param,
    .set_param = set_param,
};
