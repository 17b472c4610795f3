/* OCB. A partial block is held back until final, because the last one is treated differently. */
#include "impl/modes/ocb.h"

#include <openssl/evp.h>

#include "provider/ciphers/aead.h"

struct ocb_state {
    struct aead aead;
    struct pending pending;
    struct ocb ocb;
};

static int check_iv_length(const struct cipher *cipher, size_t length)
{
    return cipher_check_iv_range(cipher, length, 1, OCB_MAX_NONCE);
}

static int open_message(struct cipher *cipher)
{
    struct ocb_state *state = cipher->state;

    if (!aead_check_open(cipher))
        return 0;
    if (state->aead.phase == AEAD_FRESH) {
        if (!state->aead.subkeys_are_current)
            ocb_set_key(&state->ocb, &cipher->keys[0]);
        ocb_start(&state->ocb, &cipher->keys[0], cipher->iv, cipher->iv_length,
                  state->aead.tag_length);
        state->pending.length = 0;
        state->aead.subkeys_are_current = true;
        state->aead.phase = AEAD_IN_TEXT;
    }
    return 1;
}

static void process(struct cipher *cipher, uint8_t *out, const uint8_t *in, size_t length)
{
    struct ocb_state *state = cipher->state;

    ocb_crypt(&state->ocb, &cipher->keys[0], cipher->encrypting, out, in, length);
    if (length % OCB_BLOCK != 0)
        state->aead.phase = AEAD_TEXT_ENDED;
}

static int take(struct cipher *cipher, const struct transfer *transfer, bool holds_back)
{
    struct ocb_state *state = cipher->state;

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
    if (state->aead.phase == AEAD_TEXT_ENDED)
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
    return transfer->in ? take(cipher, transfer, false) : aead_one_shot(cipher, transfer);
}

static int finish(struct cipher *cipher, const struct transfer *transfer)
{
    struct ocb_state *state = cipher->state;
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

static int set_tag(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (!param->data)
        return aead_set_tag_length(cipher, param->data_size, 1);
    return aead_take_tag(cipher, param, aead_of(cipher)->tag_length, aead_of(cipher)->tag_length);
}

static const struct cipher_param params[] = {
    {AEAD_TAG, .set = set_tag},
    {.listing = OSSL_PARAM_END},
};

const struct mode ocb_mode = {
    AEAD_MODE,
    .evp_mode = EVP_CIPH_OCB_MODE,
    .reports_block = true,
    .keys = 1,
    .state_size = sizeof(struct ocb_state),
    .set_defaults = aead_set_defaults,
    .check_iv_length = check_iv_length,
    .before_init = aead_before_init,
    .update = update,
    .finish = finish,
    .one_shot = one_shot,
    .params = params,
};
