/* A library that frees what it has of OpenSSL in its destructor, after OpenSSL's own clean-up. */
#include "tests/linking/frees_late.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <seine.h>
#include <string.h>

static OSSL_LIB_CTX *library;
static OSSL_PROVIDER *provider;
static EVP_CIPHER *cipher;

__attribute__((destructor)) static void free_everything(void)
{
    EVP_CIPHER_free(cipher);
    if (provider)
        (void)OSSL_PROVIDER_unload(provider);
    OSSL_LIB_CTX_free(library);
}

static bool errors_have_their_texts(void)
{
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    const bool refused = EVP_EncryptInit_ex2(context, cipher, NULL, NULL, NULL) &&
                         EVP_CIPHER_CTX_set_key_length(context, 5) <= 0;
    const char *reason = ERR_reason_error_string(ERR_get_error());

    EVP_CIPHER_CTX_free(context);
    return refused && reason && strcmp(reason, "wrong key length") == 0;
}

bool use_seine(const char *how)
{
    /* An algorithm of the default context holds the last reference to its provider. */
    const bool keeps_only_algorithm = strcmp(how, "algorithm") == 0;

    if (!keeps_only_algorithm)
        library = OSSL_LIB_CTX_new();
    if (strcmp(how, "built-in") == 0 &&
        !OSSL_PROVIDER_add_builtin(library, "seine", seine_provider_init))
        return false;
    provider = OSSL_PROVIDER_load(library, "seine");
    cipher = EVP_CIPHER_fetch(library, "TWOFISH-256-CTR", NULL);
    if (!cipher || !errors_have_their_texts())
        return false;
    if (keeps_only_algorithm) {
        (void)OSSL_PROVIDER_unload(provider);
        provider = NULL;
    }
    return true;
}
