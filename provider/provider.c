/* The provider's entry point, and the calls that OpenSSL makes on the provider as a whole. */
#include "provider/provider.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <stdio.h>

#include "include/seine.h"
#include "provider/dispatch.h"
#include "provider/errors.h"
#include "provider/legacy/legacy.h"
#include "provider/secret_key.h"

static const OSSL_PARAM *gettable_params(UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };
    return list;
}

static const char *current_build_info(struct provider *provider)
{
    legacy_names_update_build_info(provider);
    return provider->build_info;
}

static int get_params(void *instance, OSSL_PARAM params[])
{
    struct provider *provider = instance;
    int ok = 1;

    for (OSSL_PARAM *p = params; ok && p && p->key; p++) {
        if (strcmp(p->key, OSSL_PROV_PARAM_NAME) == 0)
            ok = OSSL_PARAM_set_utf8_ptr(p, "Seine: Twofish, TWINE, Threefish and Skein");
        else if (strcmp(p->key, OSSL_PROV_PARAM_VERSION) == 0)
            ok = OSSL_PARAM_set_utf8_ptr(p, SEINE_VERSION);
        else if (strcmp(p->key, OSSL_PROV_PARAM_BUILDINFO) == 0)
            ok = OSSL_PARAM_set_utf8_ptr(p, current_build_info(provider));
        else if (strcmp(p->key, OSSL_PROV_PARAM_STATUS) == 0)
            ok = OSSL_PARAM_set_int(p, settings_are_valid(&provider->settings));
    }
    return ok;
}

static const OSSL_ALGORITHM *query_operation(void *provider, int operation, int *no_store)
{
    legacy_names_enter_deferred(provider);
    *no_store = 0;
    switch (operation) {
    case OSSL_OP_CIPHER:
        return cipher_algorithms;
    case OSSL_OP_DIGEST:
        return digest_algorithms;
    case OSSL_OP_MAC:
        return mac_algorithms;
    case OSSL_OP_KDF:
        return kdf_algorithms;
    case OSSL_OP_RAND:
        return rand_algorithms;
#ifdef OSSL_OP_SKEYMGMT
    case OSSL_OP_SKEYMGMT:
        return secret_key_algorithms;
#endif
    default:
        return NULL;
    }
}

static int self_test(void *instance)
{
    const struct provider *provider = instance;
    if (!settings_are_valid(&provider->settings))
        return FAIL(provider, BAD_SETTING, "%s", provider->settings.problem);
    const char *failed = plans_self_test(&provider->plans);
    if (failed)
        return FAIL(provider, SELF_TEST_FAILED,
                    "%s gave a wrong answer; a lower cpu setting may avoid the kernel at fault",
                    failed);
    return 1;
}

static void teardown(void *provider)
{
    legacy_names_stop(provider);
    OPENSSL_free(provider);
}

/* Keeps the upcalls that outlive start-up, and returns the one that reads the settings. */
static OSSL_FUNC_core_get_params_fn *take_upcalls(struct provider *provider,
                                                  const OSSL_DISPATCH *in)
{
    OSSL_FUNC_core_get_params_fn *get_core_params = NULL;
    for (; in->function_id != 0; in++) {
        switch (in->function_id) {
        case OSSL_FUNC_CORE_GET_PARAMS:
            get_core_params = OSSL_FUNC_core_get_params(in);
            break;
        case OSSL_FUNC_CORE_NEW_ERROR:
            provider->new_error = OSSL_FUNC_core_new_error(in);
            break;
        case OSSL_FUNC_CORE_SET_ERROR_DEBUG:
            provider->set_error_debug = OSSL_FUNC_core_set_error_debug(in);
            break;
        case OSSL_FUNC_CORE_VSET_ERROR:
            provider->vset_error = OSSL_FUNC_core_vset_error(in);
            break;
        case OSSL_FUNC_GET_ENTROPY:
            provider->get_entropy = OSSL_FUNC_get_entropy(in);
            break;
        case OSSL_FUNC_CLEANUP_ENTROPY:
            provider->cleanup_entropy = OSSL_FUNC_cleanup_entropy(in);
            break;
        default:
            break;
        }
    }
    return get_core_params;
}

/* The one place where `openssl list -providers -verbose` can show the kernels, or a bad setting. */
static void write_build_info(struct provider *provider)
{
    const struct settings *settings = &provider->settings;
    char kernels[200];

    plans_describe(&provider->plans, kernels, sizeof kernels);
    if (settings_are_valid(settings))
        (void)snprintf(provider->build_info, sizeof provider->build_info, "%s, kernels: %s%s",
                       SEINE_VERSION, kernels, settings->constant_time ? "; constant-time" : "");
    else
        (void)snprintf(provider->build_info, sizeof provider->build_info, "%s, bad setting: %s",
                       SEINE_VERSION, settings->problem);
}

__attribute__((visibility("default"))) int seine_provider_init(const OSSL_CORE_HANDLE *handle,
                                                               const OSSL_DISPATCH *in,
                                                               const OSSL_DISPATCH **out,
                                                               void **instance)
{
    static const OSSL_DISPATCH functions[] = {
        DISPATCH_ENTRY(PROVIDER_GETTABLE_PARAMS, provider_gettable_params, gettable_params),
        DISPATCH_ENTRY(PROVIDER_GET_PARAMS, provider_get_params, get_params),
        DISPATCH_ENTRY(PROVIDER_QUERY_OPERATION, provider_query_operation, query_operation),
        DISPATCH_ENTRY(PROVIDER_GET_REASON_STRINGS, provider_get_reason_strings, reason_strings),
        DISPATCH_ENTRY(PROVIDER_SELF_TEST, provider_self_test, self_test),
        DISPATCH_ENTRY(PROVIDER_TEARDOWN, provider_teardown, teardown),
        DISPATCH_END,
    };
    struct provider *provider = OPENSSL_zalloc(sizeof *provider);
    if (!provider)
        return 0;

    provider->handle = handle;
    settings_read(&provider->settings, handle, take_upcalls(provider, in));
    plans_init(&provider->plans, provider->settings.cpu, provider->settings.constant_time);
    digests_prepare(provider);
    write_build_info(provider);
    legacy_names_start(provider, in, get_params);

    *out = functions;
    *instance = provider;
    return 1;
}
