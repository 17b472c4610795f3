#include "command/common/library.h"

#include <ctype.h>
#include <openssl/core_names.h>
#include <openssl/kdf.h>
#include <openssl/provider.h>
#include <seine.h>
#include <stdlib.h>
#include <string.h>

#include "command/common/report.h"

static OSSL_LIB_CTX *context;
static OSSL_PROVIDER *seine, *standard;
static const char *build_info;

void library_open(void)
{
    int settings_are_valid = 0;
    OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &build_info, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, &settings_are_valid),
        OSSL_PARAM_END,
    };

    require(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    context = OSSL_LIB_CTX_new();
    require(context && OSSL_PROVIDER_add_builtin(context, "seine", seine_provider_init));
    seine = OSSL_PROVIDER_load(context, "seine");
    standard = OSSL_PROVIDER_load(context, "default");
    require(seine && standard && OSSL_PROVIDER_get_params(seine, params));
    if (!settings_are_valid)
        refuse(NULL, "%s", is_printable(build_info) ? build_info : quoted(build_info));
}

void library_close(void)
{
    OSSL_PROVIDER_unload(standard);
    OSSL_PROVIDER_unload(seine);
    OSSL_LIB_CTX_free(context);
}

OSSL_LIB_CTX *library(void)
{
    return context;
}

const char *library_build_info(void)
{
    return build_info;
}

static bool is_digit(char character)
{
    return isdigit((unsigned char)character);
}

/* The ciphers that have only an OID are for OpenSSL's reader of key files. */
static void add_name(struct names *list, const OSSL_PROVIDER *provider, const char *name)
{
    if (provider == seine && !is_digit(*name) && list->count < COUNT_OF(list->names))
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

/* The names belong to methods that the library context keeps. */
struct names library_names(enum algorithm_kind kind)
{
    struct names list = {0};

    switch (kind) {
    case CIPHERS:
        EVP_CIPHER_do_all_provided(context, add_cipher, &list);
        break;
    case DIGESTS:
        EVP_MD_do_all_provided(context, add_digest, &list);
        break;
    case MACS:
        EVP_MAC_do_all_provided(context, add_mac, &list);
        break;
    case KDFS:
        EVP_KDF_do_all_provided(context, add_kdf, &list);
        break;
    case GENERATORS:
        EVP_RAND_do_all_provided(context, add_generator, &list);
        break;
    }
    qsort((void *)list.names, list.count, sizeof list.names[0], compare_names);
    return list;
}

EVP_CIPHER_CTX *new_cipher_context(const char *name, bool encrypting)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(context, name, SEINE_ONLY);
    EVP_CIPHER_CTX *result = EVP_CIPHER_CTX_new();

    require(cipher && result && EVP_CipherInit_ex2(result, cipher, NULL, NULL, encrypting, NULL));
    EVP_CIPHER_free(cipher);
    return result;
}
