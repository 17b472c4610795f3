#include "library/layer/catalog.h"

#include <openssl/provider.h>

#include "impl/bytes.h"

enum {
    USUAL_TAG = 16
};

/* OpenSSL 3.0.2 would take a list of names, and fetch the first. */
static bool is_one_name(const char *name)
{
    return !strchr(name, ':');
}

EVP_MAC_CTX *new_mac_context(const char *name)
{
    EVP_MAC *mac = is_one_name(name) ? EVP_MAC_fetch(library(), name, SEINE_ONLY) : NULL;
    EVP_MAC_CTX *context = mac ? EVP_MAC_CTX_new(mac) : NULL;

    EVP_MAC_free(mac);
    return context;
}

bool find_cipher(struct cipher_facts *cipher, const char *name)
{
    OSSL_PARAM params[] = {
        OSSL_PARAM_size_t(SEINE_PARAM_TRUE_KEY_LENGTH, &cipher->key_length),
        OSSL_PARAM_size_t(SEINE_PARAM_MIN_KEY_LENGTH, &cipher->min_key_length),
        OSSL_PARAM_size_t(SEINE_PARAM_MAX_KEY_LENGTH, &cipher->max_key_length),
        OSSL_PARAM_size_t(SEINE_PARAM_TRUE_BLOCK_SIZE, &cipher->block_size),
        OSSL_PARAM_size_t(SEINE_PARAM_MAX_TAG_LENGTH, &cipher->max_tag_length),
        OSSL_PARAM_uint64(SEINE_PARAM_MAX_ENCRYPTED, &cipher->max_encrypted),
        OSSL_PARAM_uint(SEINE_PARAM_TRAITS, &cipher->traits),
        OSSL_PARAM_END,
    };
    EVP_CIPHER *method = is_one_name(name) ? EVP_CIPHER_fetch(library(), name, NULL) : NULL;

    if (!method ||
        strcmp(OSSL_PROVIDER_get0_name(EVP_CIPHER_get0_provider(method)), "seine") != 0 ||
        EVP_CIPHER_get_params(method, params) <= 0 || has_trait(cipher, SEINE_TRAIT_KEY_READER)) {
        EVP_CIPHER_free(method);
        return false;
    }
    cipher->method = method;
    cipher->name = EVP_CIPHER_get0_name(method);
    cipher->iv_length = (size_t)EVP_CIPHER_get_iv_length(method);
    cipher->steals_ciphertext = (EVP_CIPHER_get_flags(method) & EVP_CIPH_FLAG_CTS) != 0;
    cipher->wraps = EVP_CIPHER_get_mode(method) == EVP_CIPH_WRAP_MODE;
    cipher->tag_length = min_size(cipher->max_tag_length, USUAL_TAG);
    cipher->min_tag_length = has_trait(cipher, SEINE_TRAIT_TAG_FIXED) ? cipher->tag_length : 1;
    return true;
}
