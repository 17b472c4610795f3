#include "library/layer/catalog.h"

#include <ctype.h>
#include <openssl/kdf.h>
#include <openssl/provider.h>
#include <stdlib.h>

#include "library/layer/bytes.h"

enum {
    USUAL_TAG = 16
};

static bool is_digit(char character)
{
    return isdigit((unsigned char)character);
}

static bool is_seine(const OSSL_PROVIDER *provider)
{
    return strcmp(OSSL_PROVIDER_get0_name(provider), "seine") == 0;
}

/* The ciphers that have only an OID are for OpenSSL's reader of key files. */
static void add_name(struct names *list, const OSSL_PROVIDER *provider, const char *name)
{
    if (is_seine(provider) && !is_digit(*name) && list->count < COUNT_OF(list->names))
        list->names[list->count++] = name;
}

static void add_cipher(EVP_CIPHER *cipher, void *list)
{
    add_name(list, EVP_CIPHER_get0_provider(cipher), EVP_CIPHER_get0_name(cipher));
}

static void add_digest(EVP_MD *digest, void *list)
{
    add_name(list, EVP_MD_get0_provider(digest), EVP_MD_get0_name(digest));
}

static void add_mac(EVP_MAC *mac, void *list)
{
    add_name(list, EVP_MAC_get0_provider(mac), EVP_MAC_get0_name(mac));
}

static void add_kdf(EVP_KDF *kdf, void *list)
{
    add_name(list, EVP_KDF_get0_provider(kdf), EVP_KDF_get0_name(kdf));
}

static void add_generator(EVP_RAND *generator, void *list)
{
    add_name(list, EVP_RAND_get0_provider(generator), EVP_RAND_get0_name(generator));
}

/* Sizes compare as numbers, so that 256 comes before 1024. */
static int compare_names(const void *first, const void *second)
{
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;

    for (; *a && *b; a++, b++) {
        const long difference =
            is_digit(*a) && is_digit(*b) ? strtol(a, NULL, 10) - strtol(b, NULL, 10) : *a - *b;
        if (difference != 0)
            return difference < 0 ? -1 : 1;
    }
    return *a - *b;
}

struct names library_names(enum algorithm_kind kind)
{
    struct names list = {0};

    switch (kind) {
    case CIPHERS:
        EVP_CIPHER_do_all_provided(library(), add_cipher, &list);
        break;
    case DIGESTS:
        EVP_MD_do_all_provided(library(), add_digest, &list);
        break;
    case MACS:
        EVP_MAC_do_all_provided(library(), add_mac, &list);
        break;
    case KDFS:
        EVP_KDF_do_all_provided(library(), add_kdf, &list);
        break;
    case GENERATORS:
        EVP_RAND_do_all_provided(library(), add_generator, &list);
        break;
    }
    qsort((void *)list.names, list.count, sizeof list.names[0], compare_names);
    return list;
}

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

    if (!method || !is_seine(EVP_CIPHER_get0_provider(method)) ||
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
