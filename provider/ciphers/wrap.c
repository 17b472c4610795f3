/*
 * Key wrap, with and without padding. A message is one update, and the IV is optional. The block
 * size is reported as 16, not AES's 8, since callers leave that much room for the output to grow.
 */
#include "impl/modes/wrap.h"

#include <limits.h>
#include <openssl/evp.h>

#include "provider/ciphers/buffers.h"

enum {
    /* So that EVP can count the output in an int. */
    LONGEST_KEY = INT_MAX / WRAP_UNIT * WRAP_UNIT - WRAP_UNIT
};

struct variant {
    wrap_function *wrap;
    unwrap_function *unwrap;
    size_t shortest_key, key_unit;
};

struct wrap_state {
    bool is_done, takes_any_iv;
};

static const uint8_t *rfc_iv(const struct cipher *cipher)
{
    return cipher->iv_length == WRAP_IV ? wrap_rfc_iv : wrap_pad_rfc_iv;
}

/* PEM, CMS and `openssl enc` make up an IV for every cipher, and do not store a key wrap's. */
static int check_encrypting_iv(const struct cipher *cipher)
{
    const struct wrap_state *state = cipher->state;

    if (cipher->has_iv && !state->takes_any_iv &&
        memcmp(cipher->iv, rfc_iv(cipher), cipher->iv_length) != 0)
        return FAIL(cipher->provider, IV_NOT_ALLOWED,
                    "%s wraps only under its RFC's IV, %s, since PEM, CMS and enc would lose "
                    "another; pass that or none, or set " SEINE_PARAM_ANY_IV " first",
                    cipher->algorithm->name,
                    cipher->iv_length == WRAP_IV ? "a6a6a6a6a6a6a6a6" : "a65959a6");
    return 1;
}

static void after_init(struct cipher *cipher, UNUSED struct changes changes)
{
    ((struct wrap_state *)cipher->state)->is_done = false;
}

static int check_length(const struct variant *variant, const struct cipher *cipher, size_t length)
{
    const bool wraps = cipher->encrypting;
    const size_t least = wraps ? variant->shortest_key : wrapped_length(variant->shortest_key);
    const size_t most = wraps ? LONGEST_KEY : wrapped_length(LONGEST_KEY);
    const size_t unit = wraps ? variant->key_unit : WRAP_UNIT;

    if (length > most)
        return FAIL(cipher->provider, TOO_MUCH_DATA, "%s takes at most %zu bytes",
                    cipher->algorithm->name, most);
    if (length < least || length % unit != 0)
        return FAIL(cipher->provider, WRONG_INPUT_LENGTH,
                    "%s %s a multiple of %zu bytes, and at least %zu, not %zu%s",
                    cipher->algorithm->name, wraps ? "wraps" : "unwraps", unit, least, length,
                    wraps ? "; WRAP-PAD takes any length" : "");
    return 1;
}

static int update(const struct variant *variant, struct cipher *cipher,
                  const struct buffers *buffers)
{
    struct wrap_state *state = cipher->state;
    struct block_key *key = &cipher->keys[0];
    const uint8_t *iv = cipher->has_iv ? cipher->iv : rfc_iv(cipher);
    const size_t length = buffers->length;

    if (!check_input(cipher, buffers) || !check_length(variant, cipher, length) ||
        (cipher->encrypting && !check_encrypting_iv(cipher)))
        return 0;
    const size_t most = cipher->encrypting ? wrapped_length(length) : length - WRAP_UNIT;
    /* As with AES, a call without output asks how much there may be. */
    if (!buffers->out) {
        *buffers->written = most;
        return 1;
    }
    if (state->is_done)
        return FAIL(cipher->provider, WRONG_ORDER,
                    "key wrap takes the whole message in one update; call init before the next");
    if (!check_room(cipher, buffers, most))
        return 0;
    state->is_done = true;
    if (cipher->encrypting) {
        variant->wrap(key, iv, buffers->out, buffers->in, length);
        *buffers->written = most;
        return 1;
    }
    *buffers->written = variant->unwrap(key, iv, buffers->out, buffers->in, length);
    if (*buffers->written > 0)
        return 1;
    wipe(buffers->out, most);
    return FAIL(cipher->provider, AUTHENTICATION_FAILED,
                "the key or IV is wrong, or the wrapped key is damaged");
}

static int update_unpadded(struct cipher *cipher, const struct buffers *buffers)
{
    static const struct variant unpadded = {wrap, unwrap, 2 * WRAP_UNIT, WRAP_UNIT};
    return update(&unpadded, cipher, buffers);
}

static int update_padded(struct cipher *cipher, const struct buffers *buffers)
{
    static const struct variant padded = {wrap_padded, unwrap_padded, 1, 1};
    return update(&padded, cipher, buffers);
}

/* Its callers, such as CMAC, leave no room for the output to grow. */
static int fail_one_shot(struct cipher *cipher, UNUSED const struct buffers *buffers)
{
    return FAIL(cipher->provider, WRONG_ORDER,
                "%s does not work through EVP_Cipher; pass the whole message to an update",
                cipher->algorithm->name);
}

static int set_any_iv(struct cipher *cipher, const OSSL_PARAM *param)
{
    uint64_t value;

    if (!read_number(cipher->provider, param, &value, 0, 1))
        return 0;
    ((struct wrap_state *)cipher->state)->takes_any_iv = value;
    return 1;
}

static const struct cipher_param params[] = {
    {OSSL_PARAM_uint(SEINE_PARAM_ANY_IV, NULL), .set = set_any_iv},
    {.listing = OSSL_PARAM_END},
};

#define WRAP_MODE                                                                                  \
    .evp_mode = EVP_CIPH_WRAP_MODE, .traits = SEINE_TRAIT_ONE_UPDATE | SEINE_TRAIT_DEFAULT_IV,     \
    .longest_text = LONGEST_KEY, .has_custom_iv = true, .reports_block = true,                     \
    .ignores_empty_update = true, .keys = 1, .state_size = sizeof(struct wrap_state),              \
    .after_init = after_init, .check_encrypting_iv = check_encrypting_iv,                          \
    .one_shot = fail_one_shot, .params = params

const struct mode wrap_mode = {WRAP_MODE, .update = update_unpadded};
const struct mode wrap_pad_mode = {WRAP_MODE, .update = update_padded};
