#include "provider/secret_key.h"

#include "provider/dispatch.h"
#include "provider/params.h"

static void key_free(void *object)
{
    struct secret_key *key = object;
    if (key) {
        bytes_clear(key->provider, &key->bytes);
        context_free(key->provider, key, sizeof *key);
    }
}

static void *key_import(void *instance, int selection, const OSSL_PARAM params[])
{
    const struct provider *provider = instance;
    const OSSL_PARAM *raw = param_find(params, OSSL_SKEY_PARAM_RAW_BYTES);
    struct octets bytes;

    if (!raw || !(selection & OSSL_SKEYMGMT_SELECT_SECRET_KEY)) {
        FAIL(provider, MISSING_PARAMETER, "import the key as %s", OSSL_SKEY_PARAM_RAW_BYTES);
        return NULL;
    }
    struct secret_key *key =
        read_octets(provider, raw, &bytes) ? context_new(provider, sizeof *key) : NULL;
    if (!key)
        return NULL;
    key->provider = provider;
    if (!bytes_set(provider, &key->bytes, bytes.data, bytes.length)) {
        key_free(key);
        return NULL;
    }
    return key;
}

static int key_export(void *object, int selection, OSSL_CALLBACK *callback, void *argument)
{
    const struct secret_key *key = object;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_octet_string(OSSL_SKEY_PARAM_RAW_BYTES, (void *)secret_key_data(key),
                                key->bytes.length),
        OSSL_PARAM_END,
    };
    if (!(selection & OSSL_SKEYMGMT_SELECT_SECRET_KEY))
        return FAIL(key->provider, BAD_PARAMETER, "the key has nothing to export but its secret");
    return callback(params, argument);
}

static const OSSL_PARAM *importable(UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_octet_string(OSSL_SKEY_PARAM_RAW_BYTES, NULL, 0),
        OSSL_PARAM_END,
    };
    return list;
}

static const OSSL_DISPATCH functions[] = {
    DISPATCH_ENTRY(SKEYMGMT_FREE, skeymgmt_free, key_free),
    DISPATCH_ENTRY(SKEYMGMT_IMPORT, skeymgmt_import, key_import),
    DISPATCH_ENTRY(SKEYMGMT_EXPORT, skeymgmt_export, key_export),
    DISPATCH_ENTRY(SKEYMGMT_IMP_SETTABLE_PARAMS, skeymgmt_imp_settable_params, importable),
    DISPATCH_END,
};

/* Not GENERIC-SECRET: a program that asks for that name must still get a key that AES can use. */
const OSSL_ALGORITHM secret_key_algorithms[] = {
    {"SEINE-SECRET", SEINE_PROPERTIES, functions, NULL},
    {0},
};
