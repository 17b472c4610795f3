#include "provider/ciphers/parameters.h"

#include "os/thread.h"
#include "provider/ciphers/asn1.h"

static int get_key_length(struct cipher *cipher, OSSL_PARAM *param)
{
    return answer_number(cipher->provider, param, cipher->key_length);
}

static int set_key_length(struct cipher *cipher, const OSSL_PARAM *param)
{
    size_t length;
    return read_size(cipher->provider, param, &length) && cipher_set_key_length(cipher, length);
}

static int get_iv_length(struct cipher *cipher, OSSL_PARAM *param)
{
    return answer_number(cipher->provider, param, cipher->iv_length);
}

static int set_iv_length(struct cipher *cipher, const OSSL_PARAM *param)
{
    size_t length;
    return read_size(cipher->provider, param, &length) && cipher_set_iv_length(cipher, length);
}

static int get_padding(struct cipher *cipher, OSSL_PARAM *param)
{
    return answer_number(cipher->provider, param, cipher->padding);
}

static int set_padding(struct cipher *cipher, const OSSL_PARAM *param)
{
    size_t value;
    if (!read_size(cipher->provider, param, &value))
        return 0;
    cipher->padding = value != 0;
    return 1;
}

static int get_longest_text(struct cipher *cipher, OSSL_PARAM *param)
{
    const uint64_t limit = cipher->algorithm->mode->longest_text;
    const uint64_t allowed = cipher->encrypting ? cipher->allowance : UINT64_MAX;
    return answer_number(cipher->provider, param, limit ? limit : allowed);
}

int cipher_get_iv(struct cipher *cipher, OSSL_PARAM *param)
{
    if (!cipher_iv(cipher))
        return cipher_check_iv(cipher);
    return answer_octets(cipher->provider, param, cipher_iv(cipher), cipher->iv_length);
}

int cipher_fail_on_tls(struct cipher *cipher, const OSSL_PARAM *param)
{
    return FAIL(cipher->provider, BAD_PARAMETER,
                "%s is for TLS records; pass each IV to an init call and AAD to an update",
                param->key);
}

static const struct cipher_param length_params[] = {
    {OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL), get_key_length, set_key_length},
    {OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, NULL), get_iv_length, set_iv_length},
    {.listing = OSSL_PARAM_END},
};

static const struct cipher_param common_params[] = {
    {OSSL_PARAM_uint(OSSL_CIPHER_PARAM_PADDING, NULL), get_padding, set_padding},
    {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_IV, NULL, 0), .get = cipher_get_iv},
    {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_UPDATED_IV, NULL, 0), .get = cipher_get_iv},
    {OSSL_PARAM_uint64(SEINE_PARAM_MAX_TEXT_LENGTH, NULL), .get = get_longest_text},
    /* These set an IV or AAD, so ignoring them would be a wrong result. */
    {{.key = OSSL_CIPHER_PARAM_AEAD_TLS1_AAD}, .set = cipher_fail_on_tls},
    {{.key = OSSL_CIPHER_PARAM_AEAD_TLS1_IV_FIXED}, .set = cipher_fail_on_tls},
    {{.key = OSSL_CIPHER_PARAM_AEAD_TLS1_SET_IV_INV}, .set = cipher_fail_on_tls},
    {.listing = OSSL_PARAM_END},
};

struct tables {
    const struct cipher_param *in_order[6];
};

/* The lengths come first, because OpenSSL asks for them on every init. */
ALWAYS_INLINE struct tables tables_of(const struct cipher_algorithm *algorithm)
{
    return (struct tables){{length_params, algorithm->mode->params, algorithm->mode->shared_params,
                            algorithm->primitive->params, common_params, asn1_params}};
}

enum access {
    GET,
    SET,
};

/* The first row that can get, or set, the parameter. NULL if there is none. */
ALWAYS_INLINE const struct cipher_param *find(const struct cipher_algorithm *algorithm,
                                              const OSSL_PARAM *param, enum access access)
{
    const struct tables tables = tables_of(algorithm);

    UNROLLED
    for (size_t i = 0; i < COUNT_OF(tables.in_order); i++)
        for (const struct cipher_param *row = tables.in_order[i]; row && row->listing.key; row++)
            if ((access == GET ? row->get != NULL : row->set != NULL) &&
                is_named(param, row->listing.key))
                return row;
    return NULL;
}

int cipher_get_params(void *context, OSSL_PARAM params[])
{
    struct cipher *cipher = context;

    for (OSSL_PARAM *p = params; p && p->key; p++) {
        const struct cipher_param *row = find(cipher->algorithm, p, GET);
        if (row && !row->get(cipher, p))
            return 0;
    }
    return 1;
}

int cipher_set_params(void *context, const OSSL_PARAM params[])
{
    HOLD_DIT();
    struct cipher *cipher = context;
    int ok = 1;

    for (const OSSL_PARAM *p = params; ok && p && p->key; p++) {
        const struct cipher_param *row = find(cipher->algorithm, p, SET);
        ok = row ? row->set(cipher, p)
                 : check_ignorable(cipher->provider, p, cipher->algorithm->name);
    }
    return cipher_leave(cipher, ok);
}

static void fill_list(OSSL_PARAM list[], const struct cipher_algorithm *algorithm,
                      enum access access, bool with_asn1)
{
    const struct tables tables = tables_of(algorithm);
    size_t count = 0;

    for (size_t i = 0; i < COUNT_OF(tables.in_order); i++) {
        if (tables.in_order[i] == asn1_params && !with_asn1)
            continue;
        for (const struct cipher_param *row = tables.in_order[i]; row && row->listing.key; row++)
            if (row->listing.data_type && find(algorithm, &row->listing, access) == row &&
                count < MOST_LISTED_PARAMS)
                list[count++] = row->listing;
    }
}

/* OpenSSL wants one array that outlives the call, so it is joined on first use and kept. */
static const OSSL_PARAM *list_of(struct param_lists *lists, const struct provider *provider,
                                 const struct cipher_algorithm *algorithm, enum access access)
{
    static struct os_lock lock = OS_LOCK_INIT;
    const bool with_asn1 = takes_over_asn1(provider, algorithm);
    OSSL_PARAM *list = with_asn1 ? lists->with_asn1 : lists->plain;

    os_lock(&lock);
    if (!list[0].key)
        fill_list(list, algorithm, access, with_asn1);
    os_unlock(&lock);
    return list;
}

const OSSL_PARAM *cipher_gettable(const struct provider *provider,
                                  const struct cipher_algorithm *algorithm,
                                  struct param_lists *lists)
{
    return list_of(lists, provider, algorithm, GET);
}

const OSSL_PARAM *cipher_settable(const struct provider *provider,
                                  const struct cipher_algorithm *algorithm,
                                  struct param_lists *lists)
{
    return list_of(lists, provider, algorithm, SET);
}
