#include "provider/ciphers/constants.h"

#include "provider/ciphers/aead.h"
#include "provider/ciphers/usage.h"

enum {
    /* Disk formats define a sector's IV for this block size only. */
    DISK_BLOCK = 16
};

enum constant_id {
    MODE,
    KEY_LENGTH,
    IV_LENGTH,
    BLOCK_SIZE,
    IS_AEAD,
    HAS_CUSTOM_IV,
    STEALS,
    IS_MULTIBLOCK,
    MAKES_KEYS,
    TRUE_BLOCK_SIZE,
    TRUE_KEY_LENGTH,
    MIN_KEY_LENGTH,
    MAX_KEY_LENGTH,
    MAX_TAG_LENGTH,
    MAX_ENCRYPTED,
    TRAITS,
    CONSTANTS,
};

static const OSSL_PARAM constant_params[] = {
    [MODE] = OSSL_PARAM_uint(OSSL_CIPHER_PARAM_MODE, NULL),
    [KEY_LENGTH] = OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),
    [IV_LENGTH] = OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, NULL),
    [BLOCK_SIZE] = OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_BLOCK_SIZE, NULL),
    [IS_AEAD] = OSSL_PARAM_int(OSSL_CIPHER_PARAM_AEAD, NULL),
    [HAS_CUSTOM_IV] = OSSL_PARAM_int(OSSL_CIPHER_PARAM_CUSTOM_IV, NULL),
    [STEALS] = OSSL_PARAM_int(OSSL_CIPHER_PARAM_CTS, NULL),
    [IS_MULTIBLOCK] = OSSL_PARAM_int(OSSL_CIPHER_PARAM_TLS1_MULTIBLOCK, NULL),
    [MAKES_KEYS] = OSSL_PARAM_int(OSSL_CIPHER_PARAM_HAS_RAND_KEY, NULL),
    [TRUE_BLOCK_SIZE] = OSSL_PARAM_size_t(SEINE_PARAM_TRUE_BLOCK_SIZE, NULL),
    [TRUE_KEY_LENGTH] = OSSL_PARAM_size_t(SEINE_PARAM_TRUE_KEY_LENGTH, NULL),
    [MIN_KEY_LENGTH] = OSSL_PARAM_size_t(SEINE_PARAM_MIN_KEY_LENGTH, NULL),
    [MAX_KEY_LENGTH] = OSSL_PARAM_size_t(SEINE_PARAM_MAX_KEY_LENGTH, NULL),
    [MAX_TAG_LENGTH] = OSSL_PARAM_size_t(SEINE_PARAM_MAX_TAG_LENGTH, NULL),
    [MAX_ENCRYPTED] = OSSL_PARAM_uint64(SEINE_PARAM_MAX_ENCRYPTED, NULL),
    [TRAITS] = OSSL_PARAM_uint(SEINE_PARAM_TRAITS, NULL),
    [CONSTANTS] = OSSL_PARAM_END,
};

const OSSL_PARAM *cipher_gettable_constants(UNUSED void *provider)
{
    return constant_params;
}

static unsigned traits_of(const struct cipher_algorithm *algorithm)
{
    unsigned traits = algorithm->mode->traits | algorithm->primitive->traits;

    if (primitive_block_size(algorithm) != DISK_BLOCK)
        traits &= ~(unsigned)SEINE_TRAIT_SECTORS;
    /* Zeros at the end would not reach the first part of a key that the mode splits. */
    if (algorithm->mode->set_key)
        traits &= ~(unsigned)SEINE_TRAIT_ZERO_PADDED_KEY;
    return traits;
}

static size_t longest_tag(const struct cipher_algorithm *algorithm)
{
    if (algorithm->mode->traits & SEINE_TRAIT_TAG_CUT)
        return primitive_block_size(algorithm);
    return algorithm->mode->is_aead ? USUAL_TAG : 0;
}

int cipher_get_constants(const struct cipher_algorithm *algorithm, OSSL_PARAM params[])
{
    const struct mode *mode = algorithm->mode;
    const struct primitive *primitive = algorithm->primitive;
    const bool reports_block = mode->reports_block && !primitive->hides_block;
    const size_t least_key = primitive->least_key ? primitive->least_key : algorithm->key_length;
    const uint64_t values[CONSTANTS] = {
        [MODE] = mode->evp_mode,
        [KEY_LENGTH] = algorithm->key_length,
        [IV_LENGTH] = algorithm->iv_length,
        [BLOCK_SIZE] = reports_block ? primitive_block_size(algorithm) : 1,
        [IS_AEAD] = mode->is_aead,
        [HAS_CUSTOM_IV] = mode->has_custom_iv,
        [STEALS] = mode->steals,
        [TRUE_BLOCK_SIZE] = primitive_block_size(algorithm),
        [TRUE_KEY_LENGTH] = least_key > algorithm->key_length ? least_key : algorithm->key_length,
        [MIN_KEY_LENGTH] = least_key,
        [MAX_KEY_LENGTH] = primitive->most_key ? primitive->most_key : algorithm->key_length,
        [MAX_TAG_LENGTH] = longest_tag(algorithm),
        [MAX_ENCRYPTED] = most_encrypted(algorithm),
        [TRAITS] = traits_of(algorithm),
    };

    return answer_numbers(NULL, params, constant_params, values);
}
