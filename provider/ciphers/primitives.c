/* How each block cipher takes its key, and its one parameter. */
#include "provider/ciphers/context.h"

#include "impl/threefish/threefish.h"

static const struct block_plan *plan_of(const struct cipher *cipher)
{
    return &cipher->provider->plans.ciphers[cipher->algorithm->primitive->id];
}

static int set_plain_key(struct cipher *cipher, size_t index, const uint8_t *key, size_t length)
{
    block_set_key(&cipher->keys[index], plan_of(cipher), key, length);
    return 1;
}

static int set_twofish_key(struct cipher *cipher, size_t index, const uint8_t *key, size_t length)
{
    if (!cipher->has_family_or_tweak)
        return set_plain_key(cipher, index, key, length);
    twofish_family_set_key(&cipher->family, &cipher->keys[index], plan_of(cipher), key, length);
    return 1;
}

static int set_family_key(struct cipher *cipher, const OSSL_PARAM *param)
{
    uint8_t family_key[TWOFISH_FAMILY_KEY];

    if (cipher->has_key)
        return FAIL(cipher->provider, LATE_PARAMETER,
                    "set %s before the key, or in the same init call", param->key);
    if (!read_exactly(cipher->provider, param, family_key, sizeof family_key))
        return 0;
    twofish_family_init(&cipher->family, &cipher->keys[0], plan_of(cipher), family_key);
    cipher->has_family_or_tweak = true;
    return 1;
}

static int set_threefish_key(struct cipher *cipher, size_t index, const uint8_t *key, size_t length)
{
    if (length != primitive_block_size(cipher->algorithm))
        return FAIL(
            cipher->provider, WRONG_KEY_LENGTH,
            "%s takes a key of 128 bytes: set keylen to 128 first. With openssl enc use "
            "THREEFISH-1024-512-CTR, which is for new data only: enc cuts a 128-byte key or a "
            "whole-block IV short, so it cannot decrypt data made with one",
            cipher->algorithm->name);
    set_plain_key(cipher, index, key, length);
    if (cipher->has_family_or_tweak)
        threefish_set_tweak(&cipher->keys[index], cipher->tweak);
    return 1;
}

static int set_padded_threefish_key(struct cipher *cipher, size_t index, const uint8_t *key,
                                    size_t length)
{
    uint8_t padded[MAX_BLOCK_BYTES] = {0};
    memcpy(padded, key, length);
    return set_threefish_key(cipher, index, padded, sizeof padded);
}

static int set_tweak(struct cipher *cipher, const OSSL_PARAM *param)
{
    const struct mode *mode = cipher->algorithm->mode;

    if ((mode->before_tweak && !mode->before_tweak(cipher)) ||
        !read_exactly(cipher->provider, param, cipher->tweak, sizeof cipher->tweak))
        return 0;
    cipher->has_family_or_tweak = true;
    cipher->keystream = KEYSTREAM_FRESH;
    if (cipher->has_key)
        threefish_set_tweak(&cipher->keys[0], cipher->tweak);
    return 1;
}

static const struct cipher_param twofish_params[] = {
    {OSSL_PARAM_octet_string(SEINE_PARAM_FAMILY_KEY, NULL, 0), .set = set_family_key},
    {.listing = OSSL_PARAM_END},
};

static const struct cipher_param threefish_params[] = {
    {OSSL_PARAM_octet_string(SEINE_PARAM_TWEAK, NULL, 0), .set = set_tweak},
    {.listing = OSSL_PARAM_END},
};

const struct primitive twofish_primitive = {
    .id = TWOFISH,
    .traits = SEINE_TRAIT_ZERO_PADDED_KEY,
    .set_key = set_twofish_key,
    .params = twofish_params,
};

/* Among 2^28 blocks of 64 bits, two are equal with a chance of 2^-9. */
const struct primitive twine_primitive = {
    .id = TWINE, .most_blocks = 1 << 28, .set_key = set_plain_key};

#define THREEFISH .hides_block = true, .traits = SEINE_TRAIT_TWEAK, .params = threefish_params

const struct primitive threefish256_primitive = {THREEFISH, .id = THREEFISH_256,
                                                 .set_key = set_threefish_key};
const struct primitive threefish512_primitive = {THREEFISH, .id = THREEFISH_512,
                                                 .set_key = set_threefish_key};
const struct primitive threefish1024_primitive = {
    THREEFISH, .id = THREEFISH_1024, .least_key = MAX_BLOCK_BYTES, .most_key = MAX_BLOCK_BYTES,
    .set_key = set_threefish_key};
const struct primitive threefish1024_512_primitive = {THREEFISH, .id = THREEFISH_1024,
                                                      .set_key = set_padded_threefish_key};
