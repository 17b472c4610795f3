#include "provider/ciphers/context.h"

/* One allocation holds the context, its keys, and then the mode's state on a cache line. */
static size_t state_offset(const struct mode *mode)
{
    return (sizeof(struct cipher) + mode->keys * sizeof(struct block_key) + 63) / 64 * 64;
}

static size_t context_size(const struct mode *mode)
{
    return state_offset(mode) + mode->state_size;
}

void *cipher_new(const struct provider *provider, const struct cipher_algorithm *algorithm)
{
    const struct mode *mode = algorithm->mode;
    struct cipher *cipher = context_new(provider, context_size(mode));

    if (!cipher)
        return NULL;
    cipher->provider = provider;
    cipher->algorithm = algorithm;
    cipher->state = (uint8_t *)cipher + state_offset(mode);
    cipher->padding = true;
    cipher->key_length = algorithm->key_length;
    cipher->iv_length = algorithm->iv_length;
    if (mode->set_defaults)
        mode->set_defaults(cipher);
    return cipher;
}

void cipher_free(void *context)
{
    struct cipher *cipher = context;
    if (!cipher)
        return;
    const struct mode *mode = cipher->algorithm->mode;
    bytes_clear(cipher->provider, &cipher->long_iv);
    if (mode->clear)
        mode->clear(cipher);
    context_free(cipher->provider, cipher, context_size(mode));
}

void *cipher_dup(void *context)
{
    const struct cipher *cipher = context;
    const struct mode *mode = cipher->algorithm->mode;
    struct cipher *copy = context_copy(cipher->provider, cipher, context_size(mode));

    if (!copy)
        return NULL;
    copy->state = (uint8_t *)copy + state_offset(mode);
    /* Both must run, or freeing the copy would free what the original owns. */
    const int has_iv = bytes_unshare(cipher->provider, &copy->long_iv);
    if ((!mode->unshare || mode->unshare(copy)) && has_iv)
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

    if (length == cipher->iv_length) {
        cipher->has_iv_length = true;
        return 1;
    }
    if (algorithm->mode->check_iv_length
            ? !algorithm->mode->check_iv_length(cipher, length)
            : !cipher_check_iv_range(cipher, length, algorithm->iv_length, algorithm->iv_length))
        return 0;
    cipher->iv_length = length;
    cipher->has_iv_length = true;
    cipher->has_iv = false;
    memset(cipher->iv, 0, sizeof cipher->iv);
    bytes_clear(cipher->provider, &cipher->long_iv);
    return 1;
}

int cipher_set_iv(struct cipher *cipher, const uint8_t *iv)
{
    const struct mode *mode = cipher->algorithm->mode;

    if (cipher->iv_length <= sizeof cipher->iv)
        memmove(cipher->iv, iv, cipher->iv_length);
    else if (!bytes_set(cipher->provider, &cipher->long_iv, iv, cipher->iv_length))
        return 0;
    cipher->has_iv = true;
    /* The update would be too late for CMS and `openssl speed`, which overlook its failure. */
    return !cipher->encrypting || !mode->check_encrypting_iv || mode->check_encrypting_iv(cipher);
}

int cipher_check_iv(const struct cipher *cipher)
{
    /* EAX has an empty nonce, but it must be passed like any other. */
    if (cipher->has_iv || (cipher->iv_length == 0 && !cipher->algorithm->mode->is_aead))
        return 1;
    return FAIL(cipher->provider, NO_IV, "pass an IV of %zu bytes to an init call before the data",
                cipher->iv_length);
}

int cipher_set_key_halves(struct cipher *cipher, const uint8_t *key)
{
    const size_t half = cipher->key_length / 2;
    return cipher_expand_key(cipher, 0, key, half) &&
           cipher_expand_key(cipher, 1, key + half, half);
}
