/* The provider's entry point, and the calls that OpenSSL makes on the provider as a whole. */
#include "provider/provider.h"

#include <openssl/core_names.h>
#include <openssl/params.h>
#include <stdio.h>
#include <stdlib.h>

#include "library/include/seine.h"
#include "provider/dispatch.h"
#include "provider/errors.h"
#include "provider/exit_guard.h"
#include "provider/legacy/legacy.h"
#include "provider/memory.h"
#include "provider/param_values.h"
#include "provider/secret_key.h"

static const OSSL_PARAM *gettable_params(UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_utf8_ptr(SEINE_PARAM_BAD_SETTING, NULL, 0),
        OSSL_PARAM_size_t(SEINE_PARAM_NAMES_ENTERED, NULL),
        OSSL_PARAM_int(SEINE_PARAM_NAMES_COMPLETE, NULL),
        OSSL_PARAM_utf8_ptr(SEINE_PARAM_NAMES_REPORT, NULL, 0),
        OSSL_PARAM_END,
    };
    return list;
}

/* These answers follow the name table, so they are brought up to date first. */
static bool answer_about_names(struct provider *provider, OSSL_PARAM *param)
{
    legacy_names_update_build_info(provider);
    if (is_named(param, OSSL_PROV_PARAM_BUILDINFO))
        return param_set_text_pointer(param, provider->build_info);
    if (!provider->settings.legacy_names)
        return true;
    if (is_named(param, SEINE_PARAM_NAMES_ENTERED))
        return param_set_number(param, provider->names_report.entered);
    if (is_named(param, SEINE_PARAM_NAMES_COMPLETE))
        return param_set_number(param, provider->names_report.is_complete);
    return param_set_text_pointer(param, provider->build_info + provider->names_report.text_start);
}

static bool answer(struct provider *provider, OSSL_PARAM *param)
{
    if (is_named(param, OSSL_PROV_PARAM_NAME))
        return param_set_text_pointer(param, "Seine: Twofish, TWINE, Threefish and Skein");
    if (is_named(param, OSSL_PROV_PARAM_VERSION))
        return param_set_text_pointer(param, SEINE_VERSION);
    if (is_named(param, OSSL_PROV_PARAM_STATUS))
        return param_set_number(param, settings_are_valid(&provider->settings));
    if (is_named(param, SEINE_PARAM_BAD_SETTING))
        return param_set_text_pointer(param, provider->settings.problem);
    return !param_find(gettable_params(provider), param->key) ||
           answer_about_names(provider, param);
}

static int get_params(void *provider, OSSL_PARAM params[])
{
    for (OSSL_PARAM *p = params; p && p->key; p++)
        if (!answer(provider, p))
            return 0;
    return 1;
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
    case OSSL_OP_SKEYMGMT:
        return secret_key_algorithms;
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
    exit_guard_stop(provider);
    legacy_names_stop(provider);
    memory_free(provider, provider);
}

/* CMS insists on an OID in OpenSSL 3.0.13, 3.1.4 and every later release. */
static bool has_careless_cms(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in)
{
    static const unsigned long first_safe_patch[] = {13, 4};
    OSSL_FUNC_core_get_params_fn *get = DISPATCH_FIND(in, CORE_GET_PARAMS, core_get_params);
    char *version = NULL, *rest;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_CORE_VERSION, &version, 0),
                           OSSL_PARAM_END};

    if (!get || !get(handle, params) || !version || strncmp(version, "3.", 2) != 0)
        return false;
    const unsigned long minor = strtoul(version + 2, &rest, 10);
    return minor < COUNT_OF(first_safe_patch) && *rest == '.' &&
           strtoul(rest + 1, NULL, 10) < first_safe_patch[minor];
}

/* Memory comes from the host's own calls, so the module needs no libcrypto and suits any. */
static struct provider *new_instance(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in)
{
    OSSL_FUNC_CRYPTO_malloc_fn *allocate = DISPATCH_FIND(in, CRYPTO_MALLOC, CRYPTO_malloc);
    struct provider *provider = allocate ? allocate(sizeof *provider, __FILE__, __LINE__) : NULL;

    if (provider)
        *provider = (struct provider){
            .handle = handle,
            .new_error = DISPATCH_FIND(in, CORE_NEW_ERROR, core_new_error),
            .set_error_debug = DISPATCH_FIND(in, CORE_SET_ERROR_DEBUG, core_set_error_debug),
            .vset_error = DISPATCH_FIND(in, CORE_VSET_ERROR, core_vset_error),
            .malloc = allocate,
            .free = DISPATCH_FIND(in, CRYPTO_FREE, CRYPTO_free),
            .secure_malloc = DISPATCH_FIND(in, CRYPTO_SECURE_MALLOC, CRYPTO_secure_malloc),
            .secure_clear_free =
                DISPATCH_FIND(in, CRYPTO_SECURE_CLEAR_FREE, CRYPTO_secure_clear_free),
            .get_entropy = DISPATCH_FIND(in, GET_ENTROPY, get_entropy),
            .cleanup_entropy = DISPATCH_FIND(in, CLEANUP_ENTROPY, cleanup_entropy),
            .has_careless_cms = has_careless_cms(handle, in),
        };
    return provider;
}

/* The one place where `openssl list -providers -verbose` can show the kernels, or a bad setting. */
static void write_build_info(struct provider *provider)
{
    const struct settings *settings = &provider->settings;
    char kernels[256];

    plans_describe(&provider->plans, kernels, sizeof kernels);
    if (settings_are_valid(settings))
        (void)snprintf(provider->build_info, sizeof provider->build_info, "%s, kernels: %s; %s",
                       SEINE_VERSION, kernels,
                       settings->constant_time ? "constant-time" : "tables");
    else
        (void)snprintf(provider->build_info, sizeof provider->build_info, "%s, bad setting: %s",
                       SEINE_VERSION, settings->problem);
}

int start_provider(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                   const OSSL_DISPATCH **out, void **instance)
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
    struct provider *provider = new_instance(handle, in);
    if (!provider)
        return 0;

    settings_read(&provider->settings, handle, DISPATCH_FIND(in, CORE_GET_PARAMS, core_get_params));
    plans_init(&provider->plans, provider->settings.cpu, provider->settings.constant_time);
    digests_prepare(provider);
    write_build_info(provider);
    legacy_names_start(provider, in, get_params);
    exit_guard_start(provider, in);

    *out = functions;
    *instance = provider;
    return 1;
}
