/* CTR. Its keystream runs ahead of the text, and goes whenever the key, tweak or position change.
 */
#include "impl/modes/ctr.h"

#include <openssl/evp.h>

#include "provider/ciphers/chaining.h"

static int update(struct cipher *cipher, const struct buffers *buffers)
{
    if (buffers->length == 0)
        return 1;
    if (!cipher_check_iv(cipher) || !check_buffers(cipher, buffers))
        return 0;
    ctr_crypt(&cipher->keys[0], cipher->state, buffers->out, buffers->in, buffers->length, NULL);
    *buffers->written = buffers->length;
    return 1;
}

static int before_init(struct cipher *cipher, UNUSED struct changes changes)
{
    ctr_restart(cipher->state);
    return 1;
}

/* Without a new IV, CTR counts on. */
static void load_counter(struct cipher *cipher, struct changes changes)
{
    if (changes.iv)
        chaining_after_init(cipher, changes);
}

static int before_tweak(struct cipher *cipher)
{
    if (!chaining_check_boundary(cipher))
        return 0;
    ctr_restart(cipher->state);
    return 1;
}

/* The counter does not hold the block's keystream, so AES would go on with a stale one or none. */
static int set_position(struct cipher *cipher, const OSSL_PARAM *param)
{
    size_t num;

    if (!read_size(cipher->provider, param, &num))
        return 0;
    if (num == stream_of(cipher)->used)
        return 1;
    if (num != 0)
        return FAIL(cipher->provider, BAD_PARAMETER,
                    "num can only return to 0; to move within a block, pass data");
    ctr_restart(cipher->state);
    return 1;
}

static const struct cipher_param params[] = {
    {OSSL_PARAM_uint(OSSL_CIPHER_PARAM_NUM, NULL), chaining_get_position, set_position},
    {.listing = OSSL_PARAM_END},
};

const struct mode ctr_mode = {
    CHAINING_MODE,
    .evp_mode = EVP_CIPH_CTR_MODE,
    .state_size = sizeof(struct ctr),
    .before_init = before_init,
    .check_iv_length = chaining_check_iv_length,
    .after_init = load_counter,
    .before_tweak = before_tweak,
    .update = update,
    .params = params,
};
