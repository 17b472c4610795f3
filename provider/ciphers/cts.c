/* CBC with ciphertext stealing. A message is one update. */
#include <openssl/evp.h>

#include "impl/modes/cbc.h"
#include "provider/ciphers/chaining.h"
#include "provider/config_rules.h"

struct cts_state {
    struct stream stream;
    enum cts_variant variant;
    bool is_done;
};

static const char *const variant_names[] = {
    [CTS_CS1] = OSSL_CIPHER_CTS_MODE_CS1,
    [CTS_CS2] = OSSL_CIPHER_CTS_MODE_CS2,
    [CTS_CS3] = OSSL_CIPHER_CTS_MODE_CS3,
};

static void after_init(struct cipher *cipher, struct changes changes)
{
    ((struct cts_state *)cipher->state)->is_done = false;
    chaining_after_init(cipher, changes);
}

static int update(struct cipher *cipher, const struct buffers *buffers)
{
    struct cts_state *state = cipher->state;
    const size_t size = block_size(&cipher->keys[0]);

    if (buffers->length < size)
        return FAIL(cipher->provider, WRONG_INPUT_LENGTH,
                    "ciphertext stealing needs at least %zu bytes, not %zu", size, buffers->length);
    /* As with AES, a call without output asks how much there will be. */
    if (buffers->out) {
        if (state->is_done)
            return FAIL(cipher->provider, WRONG_ORDER,
                        "ciphertext stealing takes the whole message in one update");
        if (!cipher_check_iv(cipher) || !check_buffers(cipher, buffers))
            return 0;
        (cipher->encrypting ? cts_encrypt : cts_decrypt)(&cipher->keys[0], state->variant,
                                                         state->stream.iv, buffers->out,
                                                         buffers->in, buffers->length);
        state->is_done = true;
    }
    *buffers->written = buffers->length;
    return 1;
}

static int get_variant(struct cipher *cipher, OSSL_PARAM *param)
{
    const struct cts_state *state = cipher->state;

    if (!param_set_text(param, variant_names[state->variant]))
        return FAIL(cipher->provider, BAD_PARAMETER, "ask for %s as a string of 4 bytes",
                    param->key);
    return 1;
}

static int set_variant(struct cipher *cipher, const OSSL_PARAM *param)
{
    struct cts_state *state = cipher->state;
    char name[8];

    if (param_get_text(param, name, sizeof name)) {
        for (size_t i = 0; i < COUNT_OF(variant_names); i++) {
            if (config_is_word(name, variant_names[i])) {
                state->variant = i;
                return 1;
            }
        }
    }
    return FAIL(cipher->provider, BAD_PARAMETER, "%s must be CS1, CS2 or CS3", param->key);
}

static const struct cipher_param params[] = {
    {OSSL_PARAM_utf8_string(OSSL_CIPHER_PARAM_CTS_MODE, NULL, 0), get_variant, set_variant},
    {.listing = OSSL_PARAM_END},
};

const struct mode cts_mode = {
    CHAINING_MODE,
    .evp_mode = EVP_CIPH_CBC_MODE,
    .traits = SEINE_TRAIT_ONE_UPDATE,
    .steals = true,
    .reports_block = true,
    .state_size = sizeof(struct cts_state),
    .after_init = after_init,
    .update = update,
    .params = params,
};
