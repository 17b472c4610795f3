/* CBC with ciphertext stealing. A message is one update. */
#include <openssl/evp.h>
#include <strings.h>

#include "provider/ciphers/plain.h"

static const char *const variant_names[] = {
    [CTS_CS1] = OSSL_CIPHER_CTS_MODE_CS1,
    [CTS_CS2] = OSSL_CIPHER_CTS_MODE_CS2,
    [CTS_CS3] = OSSL_CIPHER_CTS_MODE_CS3,
};

static int update(struct cipher *cipher, const struct transfer *transfer)
{
    struct plain_state *state = &cipher->plain;
    const size_t size = block_size(&cipher->keys[0]);

    if (transfer->length < size)
        return FAIL(cipher->provider, WRONG_INPUT_LENGTH,
                    "ciphertext stealing needs at least %zu bytes, not %zu", size,
                    transfer->length);
    /* As with AES, a call without output asks how much there will be. */
    if (transfer->out) {
        if (state->cts_is_done)
            return FAIL(cipher->provider, WRONG_ORDER,
                        "ciphertext stealing takes the whole message in one update");
        if (!cipher_check_iv(cipher) || !check_buffers(cipher, transfer))
            return 0;
        (cipher->encrypting ? cts_encrypt : cts_decrypt)(&cipher->keys[0], state->cts_variant,
                                                         state->stream.iv, transfer->out,
                                                         transfer->in, transfer->length);
        state->cts_is_done = true;
    }
    *transfer->written = transfer->length;
    return 1;
}

static int get_param(struct cipher *cipher, OSSL_PARAM *param)
{
    if (!is_named(param, OSSL_CIPHER_PARAM_CTS_MODE))
        return plain_get_param(cipher, param);
    if (!OSSL_PARAM_set_utf8_string(param, variant_names[cipher->plain.cts_variant]))
        return FAIL(cipher->provider, BAD_PARAMETER, "ask for %s as a string of 4 bytes",
                    param->key);
    return 1;
}

static int set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    char name[8], *buffer = name;

    if (!is_named(param, OSSL_CIPHER_PARAM_CTS_MODE))
        return plain_set_param(cipher, param);
    if (OSSL_PARAM_get_utf8_string(param, &buffer, sizeof name)) {
        for (size_t i = 0; i < COUNT_OF(variant_names); i++) {
            if (strcasecmp(name, variant_names[i]) == 0) {
                cipher->plain.cts_variant = i;
                return 1;
            }
        }
    }
    return FAIL(cipher->provider, BAD_PARAMETER, "%s must be CS1, CS2 or CS3", param->key);
}

const struct mode cts_mode = {
    PLAIN_MODE,       .evp_mode = EVP_CIPH_CBC_MODE, .steals = true,         .reports_block = true,
    .update = update, .get_param = get_param,        .set_param = set_param,
};
