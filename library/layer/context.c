#include "library/layer/context.h"

#include <openssl/core_names.h>
#include <openssl/provider.h>
#include <seine.h>

static OSSL_LIB_CTX *context;
static OSSL_PROVIDER *seine;
static const char *build_info;
static int settings_are_valid;

bool library_load(void)
{
    OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &build_info, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, &settings_are_valid),
        OSSL_PARAM_END,
    };

    if (!context)
        context = OSSL_LIB_CTX_new();
    if (context && !seine && OSSL_PROVIDER_add_builtin(context, "seine", seine_provider_init))
        seine = OSSL_PROVIDER_load(context, "seine");
    return seine && OSSL_PROVIDER_get_params(seine, params);
}

void library_unload(void)
{
    OSSL_PROVIDER_unload(seine);
    OSSL_LIB_CTX_free(context);
}

OSSL_LIB_CTX *library(void)
{
    return context;
}

bool library_settings_are_valid(void)
{
    return settings_are_valid;
}

const char *library_build_info(void)
{
    return build_info;
}
