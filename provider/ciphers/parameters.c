/* The parameters that all ciphers have, and the lists of every cipher's parameters. */
#include "provider/ciphers/cipher.h"

int cipher_get_common_param(struct cipher *cipher, OSSL_PARAM *param)
{
    if (is_named(param, OSSL_CIPHER_PARAM_PADDING))
        return answer_number(cipher->provider, param, cipher->padding);
    if (is_named(param, OSSL_CIPHER_PARAM_IV) || is_named(param, OSSL_CIPHER_PARAM_UPDATED_IV)) {
        if (!cipher_iv(cipher))
            return cipher_check_iv(cipher);
        return answer_octets(cipher->provider, param, cipher_iv(cipher), cipher->iv_length);
    }
    return 1;
}

int cipher_get_params(void *context, OSSL_PARAM params[])
{
    struct cipher *cipher = context;
    const struct mode *mode = cipher->algorithm->mode;
    int ok = 1;

    for (OSSL_PARAM *p = params; ok && p && p->key; p++) {
        /* First, because OpenSSL asks for these two on every init. */
        if (is_named(p, OSSL_CIPHER_PARAM_KEYLEN))
            ok = answer_number(cipher->provider, p, cipher->key_length);
        else if (is_named(p, OSSL_CIPHER_PARAM_IVLEN))
            ok = answer_number(cipher->provider, p, cipher->iv_length);
        else
            ok = mode->get_param ? mode->get_param(cipher, p) : cipher_get_common_param(cipher, p);
    }
    return ok;
}

int cipher_set_common_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    const struct primitive *primitive = cipher->algorithm->primitive;
    size_t value;

    if (is_named(param, OSSL_CIPHER_PARAM_PADDING)) {
        if (!read_size(cipher->provider, param, &value))
            return 0;
        cipher->padding = value != 0;
        return 1;
    }
    if (is_named(param, OSSL_CIPHER_PARAM_KEYLEN))
        return read_size(cipher->provider, param, &value) && cipher_set_key_length(cipher, value);
    if (is_named(param, OSSL_CIPHER_PARAM_IVLEN))
        return read_size(cipher->provider, param, &value) && cipher_set_iv_length(cipher, value);
    if (primitive->parameter && is_named(param, primitive->parameter))
        return primitive->set_parameter(cipher, param);
    /* These set an IV or AAD, so ignoring them would be a wrong result. */
    if (is_named(param, OSSL_CIPHER_PARAM_AEAD_TLS1_AAD) ||
        is_named(param, OSSL_CIPHER_PARAM_AEAD_TLS1_IV_FIXED) ||
        is_named(param, OSSL_CIPHER_PARAM_AEAD_TLS1_SET_IV_INV))
        return FAIL(cipher->provider, BAD_PARAMETER,
                    "%s is for TLS records; pass each IV to an init call and AAD to an update",
                    param->key);
    return pass_over(cipher->provider, param, cipher->algorithm->name);
}

int cipher_set_params(void *context, const OSSL_PARAM params[])
{
    struct cipher *cipher = context;
    const struct mode *mode = cipher->algorithm->mode;

    for (const OSSL_PARAM *p = params; p && p->key; p++)
        if (!(mode->set_param ? mode->set_param : cipher_set_common_param)(cipher, p))
            return 0;
    return 1;
}

int cipher_get_constants(const struct cipher_algorithm *algorithm, OSSL_PARAM params[])
{
    const struct mode *mode = algorithm->mode;
    const bool reports_block = mode->reports_block && !algorithm->primitive->hides_block;
    const struct constant constants[] = {
        {OSSL_CIPHER_PARAM_MODE, mode->evp_mode},
        {OSSL_CIPHER_PARAM_KEYLEN, algorithm->key_length},
        {OSSL_CIPHER_PARAM_IVLEN, algorithm->iv_length},
        {OSSL_CIPHER_PARAM_BLOCK_SIZE, reports_block ? primitive_block_size(algorithm) : 1},
        {OSSL_CIPHER_PARAM_AEAD, mode->is_aead},
        {OSSL_CIPHER_PARAM_CUSTOM_IV, mode->has_custom_iv},
        {OSSL_CIPHER_PARAM_CTS, mode->steals},
        {OSSL_CIPHER_PARAM_TLS1_MULTIBLOCK, 0},
        {OSSL_CIPHER_PARAM_HAS_RAND_KEY, 0},
    };
    return answer_constants(NULL, params, constants, COUNT_OF(constants));
}

#define LENGTHS                                                                                    \
    OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),                                             \
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, NULL)
#define IVS                                                                                        \
    OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_IV, NULL, 0),                                        \
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_UPDATED_IV, NULL, 0)
#define PLAIN                                                                                      \
    OSSL_PARAM_uint(OSSL_CIPHER_PARAM_PADDING, NULL), OSSL_PARAM_uint(OSSL_CIPHER_PARAM_NUM, NULL)
#define CTS_MODE OSSL_PARAM_utf8_string(OSSL_CIPHER_PARAM_CTS_MODE, NULL, 0)
#define TAG OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, NULL, 0)
#define TAG_LENGTH OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_AEAD_TAGLEN, NULL)
#define SPEED OSSL_PARAM_uint(OSSL_CIPHER_PARAM_SPEED, NULL)
#define FAMILY_KEY OSSL_PARAM_octet_string(PARAM_FAMILY_KEY, NULL, 0)
#define TWEAK OSSL_PARAM_octet_string(PARAM_TWEAK, NULL, 0)
#define CUSTOM OSSL_PARAM_octet_string(PARAM_CUSTOM, NULL, 0)
#define OFFSET OSSL_PARAM_uint64(PARAM_OFFSET, NULL)

const OSSL_PARAM *cipher_gettable_constants(UNUSED void *provider)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_MODE, NULL),
        LENGTHS,
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_BLOCK_SIZE, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_AEAD, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_CUSTOM_IV, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_CTS, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_TLS1_MULTIBLOCK, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_HAS_RAND_KEY, NULL),
        OSSL_PARAM_END,
    };
    return list;
}

const OSSL_PARAM *cipher_gettable(const struct cipher_algorithm *algorithm)
{
    static const OSSL_PARAM plain[] = {LENGTHS, IVS, PLAIN, OSSL_PARAM_END};
    static const OSSL_PARAM cts[] = {LENGTHS, IVS, PLAIN, CTS_MODE, OSSL_PARAM_END};
    static const OSSL_PARAM aead[] = {LENGTHS, IVS, TAG, TAG_LENGTH, OSSL_PARAM_END};
    static const OSSL_PARAM skein[] = {LENGTHS, IVS, OFFSET, OSSL_PARAM_END};
    const struct mode *mode = algorithm->mode;

    return mode == &skein_stream_mode ? skein : mode->is_aead ? aead : mode->steals ? cts : plain;
}

const OSSL_PARAM *cipher_settable(const struct cipher_algorithm *algorithm)
{
    /* Without and with authentication. */
    static const OSSL_PARAM for_twofish[2][6] = {{LENGTHS, PLAIN, FAMILY_KEY},
                                                 {LENGTHS, TAG, FAMILY_KEY}};
    static const OSSL_PARAM for_twine[2][5] = {{LENGTHS, PLAIN}, {LENGTHS, TAG}};
    static const OSSL_PARAM for_threefish[2][6] = {{LENGTHS, PLAIN, TWEAK}, {LENGTHS, TAG, TWEAK}};
    static const OSSL_PARAM cts[] = {LENGTHS, PLAIN, CTS_MODE, FAMILY_KEY, OSSL_PARAM_END};
    static const OSSL_PARAM siv[] = {LENGTHS, TAG, SPEED, FAMILY_KEY, OSSL_PARAM_END};
    static const OSSL_PARAM skein[] = {LENGTHS, CUSTOM, OFFSET, OSSL_PARAM_END};
    const struct mode *mode = algorithm->mode;
    const enum block_cipher_id id = algorithm->primitive->id;

    if (mode == &skein_stream_mode)
        return skein;
    if (mode == &cts_mode || mode == &siv_mode)
        return mode == &cts_mode ? cts : siv;
    return id == TWOFISH ? for_twofish[mode->is_aead]
           : id == TWINE ? for_twine[mode->is_aead]
                         : for_threefish[mode->is_aead];
}
