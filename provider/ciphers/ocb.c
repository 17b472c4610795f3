/*
 * OCB, which treats a last partial block differently. So a 16-byte cipher holds one back until
 * final. A wide one reports a block size of 1 and cannot, and there a partial block ends the text.
 */
#include "impl/modes/ocb.h"

#include <openssl/evp.h>

#include "provider/ciphers/aead.h"

struct ocb_state {
    struct aead aead;
    struct pending pending;
    _Alignas(16) struct ocb ocb;
};

static int check_iv_length(const struct cipher *cipher, size_t length)
{
    return cipher_check_iv_range(cipher, length, 1,
                                 ocb_max_nonce(primitive_block_size(cipher->algorithm)));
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
    struct block_key *key = &cipher->keys[0];
    const bool is_partial = length & (block_size(key) - 1);

    if (cipher->encrypting && block_size(key) == OCB_NARROW_BLOCK && !is_partial)
        ocb_encrypt_ahead(&state->ocb, key, out, in, length, state->pending.bytes,
                          state->pending.length);
    else
        ocb_crypt(&state->ocb, key, cipher->encrypting, out, in, length);
    if (is_partial)
        state->aead.phase = AEAD_TEXT_ENDED;
}

static int take(struct cipher *cipher, const struct buffers *buffers, bool holds_back)
{
    struct ocb_state *state = cipher->state;

    if (buffers->length == 0)
        return aead_check_open(cipher);
    if (!open_message(cipher) || !check_input(cipher, buffers))
        return 0;
    if (!buffers->out) {
        /* As with AES, the count is of the bytes that completed a block. */
        const size_t total = state->ocb.aad_buffered + buffers->length;
        ocb_authenticate(&state->ocb, &cipher->keys[0], buffers->in, buffers->length);
        *buffers->written = holds_back ? total - total % OCB_NARROW_BLOCK : buffers->length;
        return 1;
    }
    if (state->aead.phase == AEAD_TEXT_ENDED)
        return FAIL(cipher->provider, WRONG_ORDER,
                    "a partial block has ended the text; pass a multiple of %zu bytes in every "
                    "call but the last",
                    block_size(&cipher->keys[0]));
    const size_t kept =
        holds_back ? (state->pending.length + buffers->length) % OCB_NARROW_BLOCK : 0;
    return process_gathered(cipher, &state->pending, buffers, kept, process);
}

static int update(struct cipher *cipher, const struct buffers *buffers)
{
    return take(cipher, buffers, true);
}

static int update_wide(struct cipher *cipher, const struct buffers *buffers)
{
    return take(cipher, buffers, false);
}

static int one_shot(struct cipher *cipher, const struct buffers *buffers)
{
    return buffers->in ? take(cipher, buffers, false) : aead_one_shot(cipher, buffers);
}

static int finish(struct cipher *cipher, const struct buffers *buffers)
{
    struct ocb_state *state = cipher->state;
    uint8_t tag[OCB_WIDE_BLOCK], last[OCB_NARROW_BLOCK];

    if (!open_message(cipher) || !aead_check_tag_given(cipher) ||
        !check_room(cipher, buffers, state->pending.length))
        return 0;
    ocb_finish(&state->ocb, &cipher->keys[0], cipher->encrypting, last, state->pending.bytes,
               state->pending.length, tag);
    const int ok = aead_conclude(cipher, tag, block_size(&cipher->keys[0]));
    if (ok && state->pending.length > 0) {
        memcpy(buffers->out, last, state->pending.length);
        *buffers->written = state->pending.length;
    }
    return ok;
}

static int set_tag(struct cipher *cipher, const OSSL_PARAM *param)
{
    if (!param->data)
        return aead_set_tag_length(cipher, param->data_size, 1);
    return aead_take_tag(cipher, param, aead_of(cipher)->tag_length, aead_of(cipher)->tag_length);
}

/* Botan takes longer tags too, but Node keeps a tag in 16 bytes. */
static int set_wide_tag(struct cipher *cipher, const OSSL_PARAM *param)
{
    const size_t length = param->data_size;

    if (length != 8 && length != 12 && length != 16)
        return FAIL(cipher->provider, WRONG_TAG_LENGTH,
                    "%s takes a tag of 8, 12 or 16 bytes, not %zu", cipher->algorithm->name,
                    length);
    return set_tag(cipher, param);
}

static const struct cipher_param params[] = {
    {AEAD_TAG, .set = set_tag},
    {.listing = OSSL_PARAM_END},
};

static const struct cipher_param wide_params[] = {
    {AEAD_TAG, .set = set_wide_tag},
    {.listing = OSSL_PARAM_END},
};

#define OCB_MODE                                                                                   \
    AEAD_MODE, .evp_mode = EVP_CIPH_OCB_MODE, .traits = SEINE_TRAIT_TAG_DECLARED, .keys = 1,       \
               .state_size = sizeof(struct ocb_state), .set_defaults = aead_set_defaults,          \
               .before_init = aead_before_init, .check_iv_length = check_iv_length,                \
               .before_tweak = aead_before_tweak, .finish = finish, .one_shot = one_shot

const struct mode ocb_mode = {OCB_MODE, .reports_block = true, .update = update, .params = params};
const struct mode wide_ocb_mode = {OCB_MODE, .update = update_wide, .params = wide_params};
