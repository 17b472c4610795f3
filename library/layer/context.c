#include "library/layer/context.h"

#include <ctype.h>
#include <openssl/core_names.h>
#include <openssl/provider.h>
#include <seine.h>
#include <stdlib.h>

#include "impl/bytes.h"

static OSSL_LIB_CTX *context;
static OSSL_PROVIDER *seine;
static const char *build_info;

enum reason library_load(void)
{
    int settings_are_valid = 0;
    OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &build_info, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, &settings_are_valid),
        OSSL_PARAM_END,
    };

    if (!context)
        context = OSSL_LIB_CTX_new();
    if (context && !seine && OSSL_PROVIDER_add_builtin(context, "seine", seine_provider_init))
        seine = OSSL_PROVIDER_load(context, "seine");
    if (!seine || !OSSL_PROVIDER_get_params(seine, params))
        return PROVIDER_FAILED;
    return settings_are_valid ? ALL_WELL : BAD_SETTING;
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

const char *library_build_info(void)
{
    return build_info;
}

/* Sizes compare as numbers, so that 256 comes before 1024. */
static int compare_names(const void *first, const void *second)
{
    const char *a = first, *b = second;

    for (; *a && *b; a++, b++) {
        const bool are_numbers = isdigit((unsigned char)*a) && isdigit((unsigned char)*b);
        const long difference = are_numbers ? strtol(a, NULL, 10) - strtol(b, NULL, 10) : *a - *b;
        if (difference != 0)
            return difference < 0 ? -1 : 1;
    }
    return *a - *b;
}

struct names library_names(int operation)
{
    struct names list = {0};
    int no_cache;
    const OSSL_ALGORITHM *all = OSSL_PROVIDER_query_operation(seine, operation, &no_cache);

    for (; all->algorithm_names && list.count < COUNT_OF(list.names); all++) {
        const char *name = all->algorithm_names;
        /* The ciphers that have only an OID are for OpenSSL's reader of key files. */
        if (!isdigit((unsigned char)*name))
            memcpy(list.names[list.count++], name,
                   min_size(strcspn(name, ":"), sizeof list.names[0] - 1));
    }
    qsort(list.names, list.count, sizeof list.names[0], compare_names);
    return list;
}
