/*
 * A provider that plays an accelerator, or Seine itself. Its section sets what it claims to be:
 * name; report, entered and complete, for legacy-names; and up to two digests, digest1 and digest2.
 * Each of those gives the one byte 0x42.
 */
#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <stdlib.h>

#include "library/include/seine.h"

static char *name, *report, *entered, *complete, *digest_names[2];

static void *new_context(void *provider)
{
    return provider;
}

static void free_context(void *context)
{
}

static int digest_init(void *context, const OSSL_PARAM params[])
{
    return 1;
}

static int digest_update(void *context, const unsigned char *in, size_t length)
{
    return 1;
}

static int digest_final(void *context, unsigned char *out, size_t *length, size_t room)
{
    *out = 0x42;
    *length = 1;
    return 1;
}

static int set_number(OSSL_PARAM params[], const char *key, const char *digits)
{
    OSSL_PARAM *param = OSSL_PARAM_locate(params, key);
    return !param || !digits || OSSL_PARAM_set_long(param, strtol(digits, NULL, 10));
}

static int digest_get_params(OSSL_PARAM params[])
{
    return set_number(params, OSSL_DIGEST_PARAM_SIZE, "1") &&
           set_number(params, OSSL_DIGEST_PARAM_BLOCK_SIZE, "1");
}

static const OSSL_ALGORITHM *query_operation(void *provider, int operation, int *no_cache)
{
    static const OSSL_DISPATCH functions[] = {
        {OSSL_FUNC_DIGEST_NEWCTX, (void (*)(void))new_context},
        {OSSL_FUNC_DIGEST_FREECTX, (void (*)(void))free_context},
        {OSSL_FUNC_DIGEST_INIT, (void (*)(void))digest_init},
        {OSSL_FUNC_DIGEST_UPDATE, (void (*)(void))digest_update},
        {OSSL_FUNC_DIGEST_FINAL, (void (*)(void))digest_final},
        {OSSL_FUNC_DIGEST_GET_PARAMS, (void (*)(void))digest_get_params},
        {0, NULL},
    };
    static OSSL_ALGORITHM digests[3];

    for (int i = 0; i < 2; i++)
        digests[i] = (OSSL_ALGORITHM){digest_names[i], "provider=mock", functions, NULL};
    *no_cache = 0;
    return operation == OSSL_OP_DIGEST ? digests : NULL;
}

static int set_text(OSSL_PARAM params[], const char *key, const char *text)
{
    OSSL_PARAM *param = OSSL_PARAM_locate(params, key);
    return !param || !text || OSSL_PARAM_set_utf8_ptr(param, text);
}

static int get_params(void *provider, OSSL_PARAM params[])
{
    return set_text(params, OSSL_PROV_PARAM_NAME, name ? name : "mock") &&
           set_text(params, OSSL_PROV_PARAM_BUILDINFO, "mock") &&
           set_text(params, SEINE_PARAM_NAMES_REPORT, report) &&
           set_number(params, SEINE_PARAM_NAMES_ENTERED, entered) &&
           set_number(params, SEINE_PARAM_NAMES_COMPLETE, complete);
}

int OSSL_provider_init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                       const OSSL_DISPATCH **out, void **provider)
{
    static const OSSL_DISPATCH functions[] = {
        {OSSL_FUNC_PROVIDER_QUERY_OPERATION, (void (*)(void))query_operation},
        {OSSL_FUNC_PROVIDER_GET_PARAMS, (void (*)(void))get_params},
        {0, NULL},
    };
    OSSL_PARAM settings[] = {
        OSSL_PARAM_utf8_ptr("name", &name, 0),
        OSSL_PARAM_utf8_ptr("report", &report, 0),
        OSSL_PARAM_utf8_ptr("entered", &entered, 0),
        OSSL_PARAM_utf8_ptr("complete", &complete, 0),
        OSSL_PARAM_utf8_ptr("digest1", &digest_names[0], 0),
        OSSL_PARAM_utf8_ptr("digest2", &digest_names[1], 0),
        OSSL_PARAM_END,
    };

    *out = functions;
    *provider = &name;
    for (; in->function_id != 0; in++)
        if (in->function_id == OSSL_FUNC_CORE_GET_PARAMS)
            return OSSL_FUNC_core_get_params(in)(handle, settings);
    return 0;
}
