#include "provider/ciphers/chaining.h"

#include "provider/ciphers/parameters.h"

int chaining_check_iv_length(const struct cipher *cipher, size_t length)
{
    const struct cipher_algorithm *algorithm = cipher->algorithm;
    const size_t block = primitive_block_size(algorithm);

    if (algorithm->iv_length == block)
        return cipher_check_iv_range(cipher, length, block, block);
    if (length != algorithm->iv_length && length != block)
        return FAIL(cipher->provider, WRONG_IV_LENGTH,
                    "%s takes an IV of %zu or %zu bytes, not %zu", algorithm->name,
                    algorithm->iv_length, block, length);
    return 1;
}

void chaining_after_init(struct cipher *cipher, UNUSED struct changes changes)
{
    memcpy(stream_of(cipher)->iv, cipher->iv, sizeof cipher->iv);
}

int chaining_check_boundary(struct cipher *cipher)
{
    if (stream_of(cipher)->used > 0)
        return FAIL(cipher->provider, LATE_PARAMETER,
                    "change the tweak after a whole number of %zu-byte blocks",
                    primitive_block_size(cipher->algorithm));
    return 1;
}

int chaining_get_position(struct cipher *cipher, OSSL_PARAM *param)
{
    return answer_number(cipher->provider, param, stream_of(cipher)->used);
}

/* A caller that resumed from part of Threefish's block would, in CTR, repeat the keystream. */
static int get_updated_iv(struct cipher *cipher, OSSL_PARAM *param)
{
    const uint8_t *updated = stream_of(cipher)->iv;
    const size_t length = cipher->iv_length, block = primitive_block_size(cipher->algorithm);

    if (cipher->has_iv && !secrets_equal(updated + length, cipher->iv + length, block - length))
        return FAIL(cipher->provider, WRONG_IV_LENGTH,
                    "%s no longer fits in %zu bytes; to read it, start with an ivlen of %zu",
                    param->key, length, block);
    return answer_octets(cipher->provider, param, updated, length);
}

/* `num` is the position within a block. Modes that have one override these two. */
static int get_no_position(struct cipher *cipher, OSSL_PARAM *param)
{
    return answer_number(cipher->provider, param, 0);
}

static int set_no_position(struct cipher *cipher, const OSSL_PARAM *param)
{
    uint64_t num;
    return read_number(cipher->provider, param, &num, 0, 0);
}

/* Any value but 0 has AES add and strip a TLS record's padding and MAC. */
static int set_no_tls(struct cipher *cipher, const OSSL_PARAM *param)
{
    size_t value;
    return read_size(cipher->provider, param, &value) &&
           (value == 0 || cipher_fail_on_tls(cipher, param));
}

const struct cipher_param chaining_params[] = {
    {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_UPDATED_IV, NULL, 0), .get = get_updated_iv},
    {OSSL_PARAM_uint(OSSL_CIPHER_PARAM_NUM, NULL), get_no_position, set_no_position},
    {{.key = OSSL_CIPHER_PARAM_TLS_VERSION}, .set = set_no_tls},
    {{.key = OSSL_CIPHER_PARAM_TLS_MAC_SIZE}, .set = set_no_tls},
    {.listing = OSSL_PARAM_END},
};
