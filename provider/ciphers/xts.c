/* XTS. As with AES, each update is one whole data unit under the IV last given. */
#include "impl/modes/xts.h"

#include <openssl/evp.h>

#include "provider/ciphers/buffers.h"

struct xts_state {
    bool keys_are_equal;
};

/* Old volumes with such a key must still open, so only encryption minds. */
static int check_keys_differ(const struct cipher *cipher)
{
    const struct xts_state *state = cipher->state;

    if (cipher->encrypting && state->keys_are_equal)
        return FAIL(cipher->provider, EQUAL_XTS_KEYS, "encrypt with a key whose two halves differ");
    return 1;
}

static int set_key(struct cipher *cipher, const uint8_t *key)
{
    struct xts_state *state = cipher->state;
    const size_t half = cipher->key_length / 2;

    state->keys_are_equal = secrets_equal(key, key + half, half);
    return check_keys_differ(cipher) && cipher_set_key_halves(cipher, key);
}

static int update(struct cipher *cipher, const struct buffers *buffers)
{
    if (buffers->length < XTS_BLOCK)
        return FAIL(cipher->provider, WRONG_INPUT_LENGTH,
                    "an XTS data unit is at least %d bytes, not %zu", XTS_BLOCK, buffers->length);
    if (buffers->length > XTS_MAX_BYTES)
        return FAIL(cipher->provider, TOO_MUCH_DATA,
                    "an XTS data unit is at most %d bytes; give each sector its own IV",
                    XTS_MAX_BYTES);
    if (!check_keys_differ(cipher) || !cipher_check_iv(cipher) || !check_buffers(cipher, buffers))
        return 0;
    xts_crypt(&cipher->keys[0], &cipher->keys[1], cipher->encrypting, cipher->iv, buffers->out,
              buffers->in, buffers->length);
    *buffers->written = buffers->length;
    return 1;
}

const struct mode xts_mode = {
    .evp_mode = EVP_CIPH_XTS_MODE,
    .traits = SEINE_TRAIT_ONE_UPDATE | SEINE_TRAIT_SECTORS,
    .longest_text = XTS_MAX_BYTES,
    .has_custom_iv = true,
    .keys = 2,
    .state_size = sizeof(struct xts_state),
    .set_key = set_key,
    .update = update,
};
