/* OCB. A partial block is held back until final, because the last one is treated differently. */
#include <openssl/evp.h>

#include "provider/ciphers/aead.h"

static int check_iv_length(const struct cipher *cipher, size_t length)
{
    return cipher_check_iv_range(cipher, length, 1, OCB_MAX_NONCE);
}

static int open_message(struct cipher *cipher)
{
    struct aead_state *state = &cipher->aead;

    if (!aead_check_open(cipher))
        return 0;
    if (state->phase == AEAD_FRESH) {
        if (!state->subkeys_are_current)
            ocb_set_key(&state->ocb, &cipher->keys[0]);
        ocb_start(&state->ocb, &cipher->keys[0], cipher->iv, cipher->iv_length, state->tag_length);
        state->pending.length = 0;
        state->subkeys_are_current = true;
        state->phase = AEAD_IN_TEXT;
    }
    return 1;
}

static void process(struct cipher *cipher, uint8_t *out, const uint8_t *in, size_t length)
{
    ocb_crypt(&cipher->aead.ocb, &cipher->keys[0], cipher->encrypting, out, in, length);
    if (length % OCB_BLOCK != 0)
        cipher->aead.phase = AEAD_TEXT_ENDED;
}

static int take(struct cipher *cipher, const struct transfer *transfer, bool holds_back)
{
    struct aead_state *state = &cipher->aead;

    if (transfer->length == 0)
        return aead_check_open(cipher);
    if (!open_message(cipher) || !check_input(cipher, transfer))
        return 0;
    if (!transfer->out) {
        /* As with AES, the count is of the bytes that completed a block. */
        const size_t total = state->ocb.aad_buffered + transfer->length;
        ocb_authenticate(&state->ocb, &cipher->keys[0], transfer->in, transfer->length);
        *transfer->written = holds_back ? total - total % OCB_BLOCK : transfer->length;
        return 1;
    }
    if (state->phase == AEAD_TEXT_ENDED)
        return FAIL(cipher->provider, WRONG_ORDER,
                    "with EVP_Cipher, only the last call may end in a partial block");
    const size_t kept = holds_back ? (state->pending.length + transfer->length) % OCB_BLOCK : 0;
    return process_gathered(cipher, &state->pending, transfer, kept, process);
}

static int update(struct cipher *cipher, const struct transfer *transfer)
{
    return take(cipher, transfer, true);
}

static int one_shot(struct cipher *cipher, const struct transfer *transfer)
{
    return take(cipher, transfer, false);
}

static int finish(struct cipher *cipher, const struct transfer *transfer)
{
    struct aead_state *state = &cipher->aead;
    uint8_t tag[OCB_BLOCK], last[OCB_BLOCK];

    if (!open_message(cipher) || !aead_check_tag_given(cipher) ||
        !check_room(cipher, transfer, state->pending.length))
        return 0;
    process(cipher, last, state->pending.bytes, state->pending.length);
    ocb_finish(&state->ocb, &cipher->keys[0], tag);
    const int ok = aead_conclude(cipher, tag, sizeof tag);
    if (ok && state->pending.length > 0) {
        memcpy(transfer->out, last, state->pending.length);
        *transfer->written = state->pending.length;
    }
    wipe(last, sizeof last);
    return ok;
}

static int set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (!is_tag(param))
        return cipher_set_common_param(cipher, param);
    if (!param->data)
        return aead_set_tag_length(cipher, param->data_size, 1);
    return aead_take_tag(cipher, param, cipher->aead.tag_length, cipher->aead.tag_length);
}

const struct mode ocb_mode = {
    AEAD_MODE,
    .evp_mode = EVP_CIPH_OCB_MODE,
    .reports_block = true,
    .keys = 1,
    .set_defaults = aead_set_defaults,
    .check_iv_length = check_iv_length,
    .rewind = aead_rewind,
    .update = update,
    .finish = finish,
    .one_shot = one_shot,
    .get_param = aead_get_param,
    .set_param = set_param,
};
