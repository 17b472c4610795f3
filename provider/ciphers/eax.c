/* EAX, which takes a nonce of any length. */
#include "impl/modes/eax.h"

#include <limits.h>

#include "provider/ciphers/streaming_aead.h"
#include "provider/ciphers/usage.h"

enum {
    /* A message starts a CMAC for each of its nonce, associated data and text. */
    BLOCKS_PER_MESSAGE = 3
};

struct eax_state {
    struct aead aead;
    struct eax eax;
};

static struct eax *eax_of(const struct cipher *cipher)
{
    return &((struct eax_state *)cipher->state)->eax;
}

static int check_iv_length(const struct cipher *cipher, size_t length)
{
    return cipher_check_iv_range(cipher, length, 0, INT_MAX);
}

static void set_key(struct cipher *cipher)
{
    eax_set_key(eax_of(cipher), &cipher->keys[0]);
}

static void start(struct cipher *cipher)
{
    eax_start(eax_of(cipher), &cipher->keys[0], cipher_iv(cipher), cipher->iv_length);
}

static int authenticate(struct cipher *cipher, const struct buffers *buffers)
{
    if (!spend_allowance(cipher, buffers->length))
        return 0;
    eax_authenticate(eax_of(cipher), &cipher->keys[0], buffers->in, buffers->length);
    return 1;
}

static int crypt_text(struct cipher *cipher, const struct buffers *buffers)
{
    if (!spend_allowance(cipher, buffers->length) || !check_buffers(cipher, buffers))
        return 0;
    eax_crypt(eax_of(cipher), &cipher->keys[0], cipher->encrypting, buffers->out, buffers->in,
              buffers->length);
    return 1;
}

static void compute_tag(struct cipher *cipher, uint8_t *tag)
{
    eax_finish(eax_of(cipher), &cipher->keys[0], tag);
}

static const struct streaming_steps steps = {set_key, start, authenticate, crypt_text, compute_tag};

static int update(struct cipher *cipher, const struct buffers *buffers)
{
    return streaming_update(&steps, cipher, buffers);
}

static int finish(struct cipher *cipher, UNUSED const struct buffers *buffers)
{
    const size_t block = primitive_block_size(cipher->algorithm);
    const size_t long_nonce = cipher->iv_length > block ? (cipher->iv_length - 1) & -block : 0;
    size_t overhead = BLOCKS_PER_MESSAGE * block + long_nonce;

    /* A text that has been handed out always gets its tag. */
    if (aead_of(cipher)->phase == AEAD_IN_TEXT && overhead > cipher->allowance)
        overhead = (size_t)cipher->allowance;
    return spend_allowance(cipher, overhead) && streaming_finish(&steps, cipher);
}

const struct mode eax_mode = {
    STREAMING_AEAD_MODE,
    .traits = SEINE_TRAIT_TAG_CUT,
    .leaks_on_collision = true,
    .state_size = sizeof(struct eax_state),
    .check_iv_length = check_iv_length,
    .update = update,
    .finish = finish,
};
