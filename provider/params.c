#include "provider/params.h"

int read_octets(const struct provider *provider, const OSSL_PARAM *param, struct octets *value)
{
    const void *data = param->data;
    if (param->data_type == OSSL_PARAM_OCTET_PTR && data)
        data = *(const void *const *)data;
    else if (param->data_type != OSSL_PARAM_OCTET_STRING)
        return FAIL(provider, BAD_PARAMETER, "%s must be an octet string", param->key);
    if (!data && param->data_size > 0)
        return FAIL(provider, BAD_PARAMETER, "%s has a length but no data", param->key);
    *value = (struct octets){data ? data : "", param->data_size};
    return 1;
}

int read_exactly(const struct provider *provider, const OSSL_PARAM *param, uint8_t *value,
                 size_t length)
{
    struct octets given;
    if (!read_octets(provider, param, &given))
        return 0;
    if (given.length != length)
        return FAIL(provider, BAD_PARAMETER, "%s must be %zu bytes, not %zu", param->key, length,
                    given.length);
    memcpy(value, given.data, length);
    return 1;
}

int read_number(const struct provider *provider, const OSSL_PARAM *param, uint64_t *value,
                uint64_t least, uint64_t most)
{
    uint64_t given;
    if (!param_get_number(param, &given) || given < least || given > most)
        return FAIL(provider, BAD_PARAMETER, "%s must be a number from %llu to %llu", param->key,
                    (unsigned long long)least, (unsigned long long)most);
    *value = given;
    return 1;
}

int read_size(const struct provider *provider, const OSSL_PARAM *param, size_t *value)
{
    uint64_t given;
    if (!read_number(provider, param, &given, 0, SIZE_MAX))
        return 0;
    *value = (size_t)given;
    return 1;
}

int answer_number(const struct provider *provider, OSSL_PARAM *param, uint64_t value)
{
    if (!param_set_number(param, value))
        return FAIL(provider, BAD_PARAMETER, "ask for %s as an integer wide enough to hold it",
                    param->key);
    return 1;
}

int answer_octets(const struct provider *provider, OSSL_PARAM *param, const uint8_t *value,
                  size_t length)
{
    if (!param_set_octets(param, value, length))
        return FAIL(provider, BAD_PARAMETER, "ask for %s as an octet string of %zu bytes",
                    param->key, length);
    return 1;
}

int check_ignorable(const struct provider *provider, const OSSL_PARAM *param, const char *algorithm)
{
    static const char *const changes_the_result[] = {
        OSSL_MAC_PARAM_KEY,     OSSL_MAC_PARAM_IV,       OSSL_MAC_PARAM_SALT,
        OSSL_KDF_PARAM_INFO,    SEINE_PARAM_FAMILY_KEY,  SEINE_PARAM_TWEAK,
        SEINE_PARAM_OFFSET,     SEINE_PARAM_OUTLEN,      SEINE_PARAM_CUSTOM,
        SEINE_PARAM_PUBLIC_KEY, SEINE_PARAM_KEY_ID,      SEINE_PARAM_NONCE,
        SEINE_PARAM_TREE_LEAF,  SEINE_PARAM_TREE_FANOUT, SEINE_PARAM_TREE_HEIGHT,
        SEINE_PARAM_FINAL_BITS,
    };
    for (size_t i = 0; i < COUNT_OF(changes_the_result); i++)
        if (is_named(param, changes_the_result[i]))
            return FAIL(provider, BAD_PARAMETER, "%s does not take %s", algorithm, param->key);
    return 1;
}

int check_is_no_input(const struct provider *provider, const OSSL_PARAM *param,
                      const char *algorithm)
{
    const bool is_octets =
        param->data_type == OSSL_PARAM_OCTET_STRING || param->data_type == OSSL_PARAM_OCTET_PTR;
    if (is_octets && param->data_size > 0)
        return FAIL(provider, BAD_PARAMETER, "%s does not take %s", algorithm, param->key);
    return check_ignorable(provider, param, algorithm);
}

int set_params(void *context, const OSSL_PARAM params[], const struct settable *settable,
               param_setter *other)
{
    for (const OSSL_PARAM *p = params; p && p->key; p++) {
        const OSSL_PARAM *entry = param_find(settable->list, p->key);
        if (!(entry ? settable->setters[entry - settable->list] : other)(context, p))
            return 0;
    }
    return 1;
}

int answer_numbers(const struct provider *provider_or_null, OSSL_PARAM params[],
                   const OSSL_PARAM list[], const uint64_t values[])
{
    for (OSSL_PARAM *p = params; p && p->key; p++) {
        const OSSL_PARAM *entry = param_find(list, p->key);
        if (entry && !(provider_or_null ? answer_number(provider_or_null, p, values[entry - list])
                                        : param_set_number(p, values[entry - list])))
            return 0;
    }
    return 1;
}
