/* CFB, OFB and CTR: any number of bytes at a time. */
#include <openssl/evp.h>

#include "provider/ciphers/plain.h"

static stream_function *function_of(const struct cipher *cipher)
{
    const struct mode *mode = cipher->algorithm->mode;
    if (mode == &ctr_mode)
        return ctr_crypt;
    if (mode == &cfb_mode)
        return cipher->encrypting ? cfb_encrypt : cfb_decrypt;
    if (mode == &cfb8_mode)
        return cipher->encrypting ? cfb8_encrypt : cfb8_decrypt;
    return mode == &ofb_mode ? ofb_crypt : ofb8_crypt;
}

static int update(struct cipher *cipher, const struct transfer *transfer)
{
    if (transfer->length == 0)
        return 1;
    if (!cipher_check_iv(cipher) || !check_buffers(cipher, transfer))
        return 0;
    function_of(cipher)(&cipher->keys[0], &cipher->plain.stream, transfer->out, transfer->in,
                        transfer->length);
    *transfer->written = transfer->length;
    return 1;
}

static int release_tweak(struct cipher *cipher)
{
    if (cipher->plain.stream.used > 0)
        return FAIL(cipher->provider, LATE_PARAMETER,
                    "change the tweak after a whole number of %zu-byte blocks",
                    primitive_block_size(cipher->algorithm));
    return 1;
}

#define STREAM_MODE                                                                                \
    PLAIN_MODE, PLAIN_PARAMS, .check_iv_length = plain_check_iv_length,                            \
                              .release_tweak = release_tweak, .update = update

const struct mode cfb_mode = {STREAM_MODE, .evp_mode = EVP_CIPH_CFB_MODE};
const struct mode cfb8_mode = {STREAM_MODE, .evp_mode = EVP_CIPH_CFB_MODE};
const struct mode ofb_mode = {STREAM_MODE, .evp_mode = EVP_CIPH_OFB_MODE};
const struct mode ofb8_mode = {STREAM_MODE, .evp_mode = EVP_CIPH_OFB_MODE};
const struct mode ctr_mode = {STREAM_MODE, .evp_mode = EVP_CIPH_CTR_MODE};
