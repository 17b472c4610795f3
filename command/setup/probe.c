/* The process ends straight afterwards, so nothing here is freed. */
#include "command/setup/probe.h"

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/provider.h>
#include <openssl/rand.h>
#include <openssl/store.h>
#include <seine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/setup/lines.h"

static const struct operation {
    int id;
    const char *name;
} operations[] = {
    {OSSL_OP_DIGEST, "digest"},
    {OSSL_OP_CIPHER, "cipher"},
    {OSSL_OP_MAC, "MAC"},
    {OSSL_OP_KDF, "KDF"},
    {OSSL_OP_RAND, "random generator"},
    {OSSL_OP_KEYMGMT, "key type"},
    {OSSL_OP_KEYEXCH, "key exchange"},
    {OSSL_OP_SIGNATURE, "signature"},
    {OSSL_OP_ASYM_CIPHER, "public-key cipher"},
    {OSSL_OP_KEM, "KEM"},
    {OSSL_OP_ENCODER, "encoder"},
    {OSSL_OP_DECODER, "decoder"},
    {OSSL_OP_STORE, "store"},
#ifdef OSSL_OP_SKEYMGMT
    {OSSL_OP_SKEYMGMT, "secret key type"},
#endif
};

/* The provider that a program gets when it asks for this name, or NULL. */
static const OSSL_PROVIDER *chosen_provider(int operation, const char *name)
{
    const void *method;

    switch (operation) {
    case OSSL_OP_DIGEST:
        method = EVP_MD_fetch(NULL, name, NULL);
        return method ? EVP_MD_get0_provider(method) : NULL;
    case OSSL_OP_CIPHER:
        method = EVP_CIPHER_fetch(NULL, name, NULL);
        return method ? EVP_CIPHER_get0_provider(method) : NULL;
    case OSSL_OP_MAC:
        method = EVP_MAC_fetch(NULL, name, NULL);
        return method ? EVP_MAC_get0_provider(method) : NULL;
    case OSSL_OP_KDF:
        method = EVP_KDF_fetch(NULL, name, NULL);
        return method ? EVP_KDF_get0_provider(method) : NULL;
    case OSSL_OP_RAND:
        method = EVP_RAND_fetch(NULL, name, NULL);
        return method ? EVP_RAND_get0_provider(method) : NULL;
    case OSSL_OP_KEYMGMT:
        method = EVP_KEYMGMT_fetch(NULL, name, NULL);
        return method ? EVP_KEYMGMT_get0_provider(method) : NULL;
    case OSSL_OP_KEYEXCH:
        method = EVP_KEYEXCH_fetch(NULL, name, NULL);
        return method ? EVP_KEYEXCH_get0_provider(method) : NULL;
    case OSSL_OP_SIGNATURE:
        method = EVP_SIGNATURE_fetch(NULL, name, NULL);
        return method ? EVP_SIGNATURE_get0_provider(method) : NULL;
    case OSSL_OP_ASYM_CIPHER:
        method = EVP_ASYM_CIPHER_fetch(NULL, name, NULL);
        return method ? EVP_ASYM_CIPHER_get0_provider(method) : NULL;
    case OSSL_OP_KEM:
        method = EVP_KEM_fetch(NULL, name, NULL);
        return method ? EVP_KEM_get0_provider(method) : NULL;
    case OSSL_OP_ENCODER:
        method = OSSL_ENCODER_fetch(NULL, name, NULL);
        return method ? OSSL_ENCODER_get0_provider(method) : NULL;
    case OSSL_OP_DECODER:
        method = OSSL_DECODER_fetch(NULL, name, NULL);
        return method ? OSSL_DECODER_get0_provider(method) : NULL;
    case OSSL_OP_STORE:
        method = OSSL_STORE_LOADER_fetch(NULL, name, NULL);
        return method ? OSSL_STORE_LOADER_get0_provider(method) : NULL;
#ifdef OSSL_OP_SKEYMGMT
    case OSSL_OP_SKEYMGMT:
        method = EVP_SKEYMGMT_fetch(NULL, name, NULL);
        return method ? EVP_SKEYMGMT_get0_provider(method) : NULL;
#endif
    default:
        return NULL;
    }
}

/* stdout's buffer holds the parent's text, so this avoids it. A provider may leave a line open. */
static void print_fact(const char *key, const char *value)
{
    if (dprintf(STDOUT_FILENO, "\n%s\t%s\n", key, value) < 0)
        _exit(EXIT_FAILURE);
}

static const char *describe_error(unsigned long code, const char *detail)
{
    const char *reason =
        ERR_SYSTEM_ERROR(code) ? strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    if (!reason)
        reason = "an error";
    return *detail ? formatted("%s (%s)", reason, trimmed_line(detail)) : reason;
}

/* Words all the errors on OpenSSL's queue, and takes them off it. */
static const char *describe_errors(void)
{
    const char *errors = NULL, *detail = "";

    for (unsigned long code; (code = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL)) != 0;) {
        const char *error = describe_error(code, detail);
        errors = errors ? formatted("%s; %s", errors, error) : error;
    }
    return errors ? errors : "OpenSSL gives no reason";
}

static bool load_configuration(void)
{
    ERR_clear_error();
    if (OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, NULL))
        return true;
    print_fact(PROBE_START_FAILURE, describe_errors());
    return false;
}

static const char *provider_text(const OSSL_PROVIDER *provider, const char *key)
{
    char *text = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(key, &text, 0), OSSL_PARAM_END};
    return OSSL_PROVIDER_get_params(provider, params) && text ? text : "";
}

static void print_algorithms(const OSSL_PROVIDER *provider, const struct operation *operation)
{
    int no_cache;
    const OSSL_ALGORITHM *list = OSSL_PROVIDER_query_operation(provider, operation->id, &no_cache);

    for (const OSSL_ALGORITHM *entry = list; entry && entry->algorithm_names; entry++) {
        const char *names = entry->algorithm_names;
        const char *name = between(names, names + strcspn(names, ":"));
        const OSSL_PROVIDER *chosen = chosen_provider(operation->id, name);
        if (chosen)
            print_fact(formatted(PROBE_ALGORITHM "%s %s", operation->name, name),
                       OSSL_PROVIDER_get0_name(chosen));
    }
    if (list)
        OSSL_PROVIDER_unquery_operation(provider, operation->id, list);
}

/* Seine is known by its full name, since a hand-written file may load it under any key. */
static int print_provider(OSSL_PROVIDER *provider, void *seine)
{
    if (starts_with(provider_text(provider, OSSL_PROV_PARAM_NAME), "Seine")) {
        *(OSSL_PROVIDER **)seine = provider;
        return 1;
    }
    print_fact(formatted(PROBE_PROVIDER "%s", OSSL_PROVIDER_get0_name(provider)), "active");
    for (size_t i = 0; i < sizeof operations / sizeof operations[0]; i++)
        print_algorithms(provider, &operations[i]);
    return 1;
}

static void try_digest(const char *name, const char *key_of_failure)
{
    unsigned char digest[EVP_MAX_MD_SIZE];

    ERR_clear_error();
    if (!EVP_Q_digest(NULL, name, NULL, "", 0, digest, NULL))
        print_fact(key_of_failure, formatted("%s fails: %s", name, describe_errors()));
}

static void try_random_numbers(void)
{
    unsigned char bytes[16];

    ERR_clear_error();
    if (RAND_bytes(bytes, sizeof bytes) != 1)
        print_fact(PROBE_FAILURE, formatted("random numbers fail: %s", describe_errors()));
}

static void print_seine(const OSSL_PROVIDER *seine)
{
    const char *bad_setting = provider_text(seine, SEINE_PARAM_BAD_SETTING);
    const char *report = provider_text(seine, SEINE_PARAM_NAMES_REPORT);
    int entered = 0, is_complete = 0;
    OSSL_PARAM names[] = {OSSL_PARAM_int(SEINE_PARAM_NAMES_ENTERED, &entered),
                          OSSL_PARAM_int(SEINE_PARAM_NAMES_COMPLETE, &is_complete), OSSL_PARAM_END};

    if (*bad_setting)
        print_fact(PROBE_SEINE_FAILURE, formatted("bad setting: %s", bad_setting));
    else
        try_digest("SKEIN-512", PROBE_SEINE_FAILURE);
    print_fact(PROBE_SEINE_INFO, provider_text(seine, OSSL_PROV_PARAM_BUILDINFO));
    if (!*report || !OSSL_PROVIDER_get_params(seine, names))
        return;
    print_fact(PROBE_NAMES_REPORT, report);
    if (!is_complete)
        print_fact(PROBE_NAMES_MISSING, entered > 0 ? "some" : "all");
}

int probe_startup(void)
{
    (void)load_configuration();
    return EXIT_SUCCESS;
}

int probe_everything(void)
{
    OSSL_PROVIDER *seine = NULL;

    if (!load_configuration())
        return EXIT_SUCCESS;
    if (!OSSL_PROVIDER_do_all(NULL, print_provider, (void *)&seine))
        return EXIT_FAILURE;
    try_random_numbers();
    try_digest("SHA256", PROBE_FAILURE);
    if (seine)
        print_seine(seine);
    return EXIT_SUCCESS;
}
