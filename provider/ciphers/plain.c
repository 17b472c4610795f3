#include "provider/ciphers/plain.h"

int plain_check_iv_length(const struct cipher *cipher, size_t length)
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

void plain_rewind(struct cipher *cipher, UNUSED struct news news)
{
    cipher->plain.stream.used = 0;
    cipher->plain.pending.length = 0;
    cipher->plain.cts_is_done = false;
}

void plain_load(struct cipher *cipher, struct news news)
{
    /* Without a new IV, CTR counts on, and the other modes return to the IV that they had. */
    if (news.iv || cipher->algorithm->mode != &ctr_mode)
        memcpy(cipher->plain.stream.iv, cipher->iv, sizeof cipher->iv);
}

/* The position within a block. The modes that shift by bytes have none. */
static size_t num_of(const struct cipher *cipher)
{
    const struct mode *mode = cipher->algorithm->mode;
    return mode == &cfb8_mode || mode == &ofb8_mode ? 0 : cipher->plain.stream.used;
}

/* A caller that resumed from part of Threefish's block would, in CTR, repeat the keystream. */
static int answer_updated_iv(const struct cipher *cipher, OSSL_PARAM *param)
{
    const uint8_t *updated = cipher->plain.stream.iv;
    const size_t length = cipher->iv_length, block = primitive_block_size(cipher->algorithm);

    if (cipher->has_iv && !secrets_equal(updated + length, cipher->iv + length, block - length))
        return FAIL(cipher->provider, WRONG_IV_LENGTH,
                    "%s no longer fits in %zu bytes; to read it, start with an ivlen of %zu",
                    param->key, length, block);
    return answer_octets(cipher->provider, param, updated, length);
}

int plain_get_param(struct cipher *cipher, OSSL_PARAM *param)
{
    if (is_named(param, OSSL_CIPHER_PARAM_UPDATED_IV))
        return answer_updated_iv(cipher, param);
    if (is_named(param, OSSL_CIPHER_PARAM_NUM))
        return answer_number(cipher->provider, param, num_of(cipher));
    return cipher_get_common_param(cipher, param);
}

int plain_set_param(struct cipher *cipher, const OSSL_PARAM *param)
{
    size_t num;

    if (!is_named(param, OSSL_CIPHER_PARAM_NUM))
        return cipher_set_common_param(cipher, param);
    if (!read_size(cipher->provider, param, &num))
        return 0;
    if (num == num_of(cipher))
        return 1;
    if (num != 0)
        return FAIL(cipher->provider, BAD_PARAMETER,
                    "num can only return to 0; to move within a block, pass data");
    cipher->plain.stream.used = 0;
    return 1;
}
