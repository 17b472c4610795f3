/* CFB and OFB: any number of bytes at a time. */
#include <openssl/evp.h>

#include "provider/ciphers/chaining.h"
#include "provider/ciphers/usage.h"

static int run(stream_function *function, struct cipher *cipher, const struct buffers *buffers)
{
    if (buffers->length == 0)
        return 1;
    if (!cipher_check_iv(cipher) || !check_buffers(cipher, buffers) || !spend_keystream(cipher) ||
        !spend_allowance(cipher, buffers->length))
        return 0;
    function(&cipher->keys[0], stream_of(cipher), buffers->out, buffers->in, buffers->length);
    *buffers->written = buffers->length;
    return 1;
}

static int update_cfb(struct cipher *cipher, const struct buffers *buffers)
{
    return run(cipher->encrypting ? cfb_encrypt : cfb_decrypt, cipher, buffers);
}

static int update_cfb8(struct cipher *cipher, const struct buffers *buffers)
{
    return run(cipher->encrypting ? cfb8_encrypt : cfb8_decrypt, cipher, buffers);
}

static int update_ofb(struct cipher *cipher, const struct buffers *buffers)
{
    return run(ofb_crypt, cipher, buffers);
}

static int update_ofb8(struct cipher *cipher, const struct buffers *buffers)
{
    return run(ofb8_crypt, cipher, buffers);
}

static int before_init(struct cipher *cipher, UNUSED struct changes changes)
{
    stream_of(cipher)->used = 0;
    return 1;
}

/* As in OpenSSL 3.0, `updated-iv` and `num` together resume CFB or OFB in the middle of a block. */
static int set_feedback_position(struct cipher *cipher, const OSSL_PARAM *param)
{
    uint64_t num;

    if (!read_number(cipher->provider, param, &num, 0, primitive_block_size(cipher->algorithm) - 1))
        return 0;
    stream_of(cipher)->used = (size_t)num;
    return 1;
}

static const struct cipher_param feedback_params[] = {
    {OSSL_PARAM_uint(OSSL_CIPHER_PARAM_NUM, NULL), chaining_get_position, set_feedback_position},
    {.listing = OSSL_PARAM_END},
};

#define FEEDBACK_MODE                                                                              \
    CHAINING_MODE, .state_size = sizeof(struct stream), .before_init = before_init,                \
                   .check_iv_length = chaining_check_iv_length, .after_init = chaining_after_init, \
                   .before_tweak = chaining_check_boundary

const struct mode cfb_mode = {FEEDBACK_MODE, .evp_mode = EVP_CIPH_CFB_MODE,
                              .leaks_on_collision = true, .update = update_cfb,
                              .params = feedback_params};
const struct mode ofb_mode = {FEEDBACK_MODE, .evp_mode = EVP_CIPH_OFB_MODE, .update = update_ofb,
                              .params = feedback_params};
const struct mode cfb8_mode = {FEEDBACK_MODE, .evp_mode = EVP_CIPH_CFB_MODE,
                               .leaks_on_collision = true, .spends_block_per_byte = true,
                               .update = update_cfb8};
const struct mode ofb8_mode = {FEEDBACK_MODE, .evp_mode = EVP_CIPH_OFB_MODE, .update = update_ofb8};
