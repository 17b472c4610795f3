/* A cipher context's life: creation, init, and handing data to its mode. */
#include "provider/ciphers/cipher.h"

static size_t context_size(const struct cipher_algorithm *algorithm)
{
    return sizeof(struct cipher) + algorithm->mode->keys * sizeof(struct block_key);
}

static bool is_skein_stream(const struct cipher *cipher)
{
    return cipher->algorithm->mode == &skein_stream_mode;
}

void *cipher_new(const struct provider *provider, const struct cipher_algorithm *algorithm)
{
    struct cipher *cipher = context_new(provider, context_size(algorithm));
    if (!cipher)
        return NULL;
    cipher->provider = provider;
    cipher->algorithm = algorithm;
    cipher->padding = true;
    cipher->key_length = algorithm->key_length;
    cipher->iv_length = algorithm->iv_length;
    if (algorithm->mode->set_defaults)
        algorithm->mode->set_defaults(cipher);
    return cipher;
}

void cipher_free(void *context)
{
    struct cipher *cipher = context;
    if (!cipher)
        return;
    bytes_clear(&cipher->long_iv);
    if (is_skein_stream(cipher))
        skein_job_clear(&cipher->skein.job);
    context_free(cipher, context_size(cipher->algorithm));
}

void *cipher_dup(void *context)
{
    const struct cipher *cipher = context;
    struct cipher *copy = context_copy(cipher->provider, cipher, context_size(cipher->algorithm));
    if (!copy)
        return NULL;
    const int has_iv = bytes_unshare(cipher->provider, &copy->long_iv);
    if ((!is_skein_stream(copy) || skein_job_unshare(&copy->skein.job)) && has_iv)
        return copy;
    cipher_free(copy);
    return NULL;
}

int cipher_set_key_length(struct cipher *cipher, size_t length)
{
    const struct cipher_algorithm *algorithm = cipher->algorithm;
    const size_t least = algorithm->primitive->least_key, most = algorithm->primitive->most_key;

    if (length == cipher->key_length)
        return 1;
    if (length != algorithm->key_length && (most == 0 || length < least || length > most)) {
        if (least < most)
            return FAIL(cipher->provider, WRONG_KEY_LENGTH,
                        "%s takes a key of %zu to %zu bytes, not %zu", algorithm->name, least, most,
                        length);
        return FAIL(cipher->provider, WRONG_KEY_LENGTH, "%s takes a key of %zu bytes, not %zu",
                    algorithm->name, most ? most : algorithm->key_length, length);
    }
    cipher->key_length = length;
    cipher->has_key = false;
    return 1;
}

int cipher_check_iv_range(const struct cipher *cipher, size_t length, size_t least, size_t most)
{
    const char *name = cipher->algorithm->name;
    if (length >= least && length <= most)
        return 1;
    if (least == most)
        return FAIL(cipher->provider, WRONG_IV_LENGTH, "%s takes an IV of %zu bytes, not %zu", name,
                    least, length);
    return FAIL(cipher->provider, WRONG_IV_LENGTH, "%s takes an IV of %zu to %zu bytes, not %zu",
                name, least, most, length);
}

int cipher_set_iv_length(struct cipher *cipher, size_t length)
{
    const struct cipher_algorithm *algorithm = cipher->algorithm;

    if (length == cipher->iv_length)
        return 1;
    if (algorithm->mode->check_iv_length
            ? !algorithm->mode->check_iv_length(cipher, length)
            : !cipher_check_iv_range(cipher, length, algorithm->iv_length, algorithm->iv_length))
        return 0;
    cipher->iv_length = length;
    cipher->has_iv = false;
    memset(cipher->iv, 0, sizeof cipher->iv);
    bytes_clear(&cipher->long_iv);
    return 1;
}

int cipher_check_iv(const struct cipher *cipher)
{
    /* EAX has an empty nonce, but it must be passed like any other. */
    if (cipher->has_iv || (cipher->iv_length == 0 && !cipher->algorithm->mode->is_aead))
        return 1;
    return FAIL(cipher->provider, NO_IV, "pass an IV of %zu bytes to an init call before the data",
                cipher->iv_length);
}

static int set_key(struct cipher *cipher, const uint8_t *key)
{
    const struct mode *mode = cipher->algorithm->mode;
    const size_t parts = mode->keys == 2 ? 2 : 1, length = cipher->key_length >> (parts - 1);

    if (mode->check_key && !mode->check_key(cipher, key))
        return 0;
    for (size_t i = 0; i < parts; i++)
        if (!cipher->algorithm->primitive->set_key(cipher, i, key + i * length, length))
            return 0;
    cipher->has_key = true;
    return 1;
}

static int set_iv(struct cipher *cipher, const uint8_t *iv)
{
    if (cipher->iv_length <= sizeof cipher->iv)
        memmove(cipher->iv, iv, cipher->iv_length);
    else if (!bytes_set(cipher->provider, &cipher->long_iv, iv, cipher->iv_length))
        return 0;
    cipher->has_iv = true;
    return 1;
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
    const OSSL_PARAM *first = OSSL_PARAM_locate_const(params, name);
    if (first && OSSL_PARAM_locate_const(first + 1, name))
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
                           set_iv(cipher, keying->iv));
}

static int init(struct cipher *cipher, bool encrypting, struct keying keying,
                const OSSL_PARAM params[])
{
    const struct mode *mode = cipher->algorithm->mode;

    /* As with AES, a mode that has no IV ignores one. */
    if (cipher->algorithm->iv_length == 0)
        keying.iv = NULL;
    const struct news news = {keying.key != NULL, keying.iv != NULL,
                              encrypting != cipher->encrypting};

    cipher->encrypting = encrypting;
    cipher->has_key = cipher->has_key && !news.key;
    if (mode->rewind)
        mode->rewind(cipher, news);
    if (!apply(cipher, &keying, params)) {
        /* A caller that misses the failure must not go on under the old key or IV. */
        cipher->has_key = cipher->has_iv = false;
        return 0;
    }
    if (mode->load)
        mode->load(cipher, news);
    return 1;
}

int cipher_encrypt_init(void *context, const uint8_t *key, size_t key_length, const uint8_t *iv,
                        size_t iv_length, const OSSL_PARAM params[])
{
    return init(context, true, (struct keying){key, iv, key_length, iv_length, false}, params);
}

int cipher_decrypt_init(void *context, const uint8_t *key, size_t key_length, const uint8_t *iv,
                        size_t iv_length, const OSSL_PARAM params[])
{
    return init(context, false, (struct keying){key, iv, key_length, iv_length, false}, params);
}

#ifdef OSSL_OP_SKEYMGMT
int cipher_encrypt_skey_init(void *context, void *key, const uint8_t *iv, size_t iv_length,
                             const OSSL_PARAM params[])
{
    const struct keying keying = {secret_key_data(key), iv, secret_key_length(key), iv_length,
                                  true};
    return init(context, true, keying, params);
}

int cipher_decrypt_skey_init(void *context, void *key, const uint8_t *iv, size_t iv_length,
                             const OSSL_PARAM params[])
{
    const struct keying keying = {secret_key_data(key), iv, secret_key_length(key), iv_length,
                                  true};
    return init(context, false, keying, params);
}
#endif

static int check_key(const struct cipher *cipher)
{
    if (!cipher->has_key)
        return FAIL(cipher->provider, NO_KEY, "pass a key to an init call before the data");
    return 1;
}

int cipher_update(void *context, uint8_t *out, size_t *written, size_t room, const uint8_t *in,
                  size_t length)
{
    struct cipher *cipher = context;
    const struct mode *mode = cipher->algorithm->mode;

    *written = 0;
    /* AES-GCM lets an empty update pass even without a key. */
    if (length == 0 && (mode == &gcm_mode || mode == &eax_mode))
        return 1;
    return check_key(cipher) &&
           mode->update(cipher, &(struct transfer){out, written, room, in, length});
}

int cipher_final(void *context, uint8_t *out, size_t *written, size_t room)
{
    struct cipher *cipher = context;
    const struct mode *mode = cipher->algorithm->mode;

    *written = 0;
    return check_key(cipher) &&
           (!mode->finish || mode->finish(cipher, &(struct transfer){out, written, room, NULL, 0}));
}

int cipher_one_shot(void *context, uint8_t *out, size_t *written, size_t room, const uint8_t *in,
                    size_t length)
{
    struct cipher *cipher = context;
    const struct mode *mode = cipher->algorithm->mode;

    /* No input ends an AEAD's message, except where it declares CCM's length. */
    if (mode->is_aead && !in && !(mode == &ccm_mode && !out && length > 0))
        return cipher_final(cipher, out, written, room);
    *written = 0;
    return check_key(cipher) && (mode->one_shot ? mode->one_shot : mode->update)(
                                    cipher, &(struct transfer){out, written, room, in, length});
}
