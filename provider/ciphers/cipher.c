#include "provider/ciphers/cipher.h"

#include "provider/ciphers/parameters.h"
#include "provider/ciphers/usage.h"

static int set_key(struct cipher *cipher, const uint8_t *key)
{
    const struct mode *mode = cipher->algorithm->mode;

    cipher->has_key = mode->set_key ? mode->set_key(cipher, key)
                                    : cipher_expand_key(cipher, 0, key, cipher->key_length);
    return cipher->has_key;
}

/* A key and IV as an init call passes them. Either may be NULL. */
struct keying {
    const uint8_t *key, *iv;
    size_t key_length, iv_length;
    /*
     * Whether the lengths are the caller's own. If not, OpenSSL asked this context for them, and
     * older versions do that before they pass on `keylen` and `ivlen`.
     */
    bool lengths_are_given;
};

/* OpenSSL goes by the first of two lengths, so callers would size their buffers by that one. */
static int check_given_once(const struct cipher *cipher, const OSSL_PARAM params[],
                            const char *name)
{
    const OSSL_PARAM *first = param_find(params, name);
    if (first && param_find(first + 1, name))
        return FAIL(cipher->provider, BAD_PARAMETER, "pass %s only once in an init call", name);
    return 1;
}

static int apply(struct cipher *cipher, const struct keying *keying, const OSSL_PARAM params[])
{
    const bool key_length_counts =
        keying->lengths_are_given || keying->key_length != cipher->key_length;
    const bool iv_length_counts =
        keying->lengths_are_given || keying->iv_length != cipher->iv_length;

    if (params && !(check_given_once(cipher, params, OSSL_CIPHER_PARAM_KEYLEN) &&
                    check_given_once(cipher, params, OSSL_CIPHER_PARAM_IVLEN) &&
                    cipher_set_params(cipher, params)))
        return 0;
    if (keying->key && ((key_length_counts && !cipher_set_key_length(cipher, keying->key_length)) ||
                        !set_key(cipher, keying->key)))
        return 0;
    return !keying->iv || ((!iv_length_counts || cipher_set_iv_length(cipher, keying->iv_length)) &&
                           cipher_set_iv(cipher, keying->iv));
}

static int init(struct cipher *cipher, bool encrypting, struct keying *keying,
                const OSSL_PARAM params[])
{
    HOLD_DIT();
    const struct mode *mode = cipher->algorithm->mode;

    /* As with AES, a mode that has no IV ignores one. */
    const bool ignores_iv = keying->iv && (cipher->algorithm->iv_length == 0 ||
                                           (cipher->ignores_next_iv && !encrypting));
    if (ignores_iv)
        keying->iv = NULL;
    const struct changes changes = {keying->key != NULL, keying->iv != NULL,
                                    encrypting != cipher->encrypting, ignores_iv};

    cipher->encrypting = encrypting;
    cipher->ignores_next_iv = false;
    cipher->has_key = cipher->has_key && !changes.key;
    usage_before_init(cipher, changes);
    if ((mode->before_init && !mode->before_init(cipher, changes)) ||
        !apply(cipher, keying, params)) {
        /* A caller that misses the failure must not go on under the old key or IV. */
        cipher->has_key = cipher->has_iv = false;
        return cipher_leave(cipher, 0);
    }
    if (mode->after_init)
        mode->after_init(cipher, changes);
    /* An IV is no secret, and parameters are wiped as they are set. */
    return changes.key ? cipher_leave(cipher, 1) : 1;
}

int cipher_encrypt_init(void *context, const uint8_t *key, size_t key_length, const uint8_t *iv,
                        size_t iv_length, const OSSL_PARAM params[])
{
    return init(context, true, &(struct keying){key, iv, key_length, iv_length, false}, params);
}

int cipher_decrypt_init(void *context, const uint8_t *key, size_t key_length, const uint8_t *iv,
                        size_t iv_length, const OSSL_PARAM params[])
{
    return init(context, false, &(struct keying){key, iv, key_length, iv_length, false}, params);
}

int cipher_encrypt_skey_init(void *context, void *key, const uint8_t *iv, size_t iv_length,
                             const OSSL_PARAM params[])
{
    struct keying keying = {secret_key_data(key), iv, secret_key_length(key), iv_length, true};
    return init(context, true, &keying, params);
}

int cipher_decrypt_skey_init(void *context, void *key, const uint8_t *iv, size_t iv_length,
                             const OSSL_PARAM params[])
{
    struct keying keying = {secret_key_data(key), iv, secret_key_length(key), iv_length, true};
    return init(context, false, &keying, params);
}

static int check_key(const struct cipher *cipher)
{
    if (!cipher->has_key)
        return FAIL(cipher->provider, NO_KEY, "pass a key to an init call before the data");
    return 1;
}

int cipher_update(void *context, uint8_t *out, size_t *written, size_t room, const uint8_t *in,
                  size_t length)
{
    HOLD_DIT();
    struct cipher *cipher = context;
    const struct mode *mode = cipher->algorithm->mode;

    *written = 0;
    if (length == 0 && mode->ignores_empty_update)
        return 1;
    return check_key(cipher) &&
           cipher_leave(cipher,
                        mode->update(cipher, &(struct buffers){out, written, room, in, length}));
}

int cipher_final(void *context, uint8_t *out, size_t *written, size_t room)
{
    HOLD_DIT();
    struct cipher *cipher = context;
    const struct mode *mode = cipher->algorithm->mode;

    *written = 0;
    return check_key(cipher) &&
           (!mode->finish ||
            cipher_leave(cipher,
                         mode->finish(cipher, &(struct buffers){out, written, room, NULL, 0})));
}

int cipher_one_shot(void *context, uint8_t *out, size_t *written, size_t room, const uint8_t *in,
                    size_t length)
{
    HOLD_DIT();
    struct cipher *cipher = context;
    const struct mode *mode = cipher->algorithm->mode;

    *written = 0;
    return check_key(cipher) &&
           cipher_leave(cipher, (mode->one_shot ? mode->one_shot : mode->update)(
                                    cipher, &(struct buffers){out, written, room, in, length}));
}
