/* GCM. */
#include "impl/modes/gcm.h"

#include "provider/ciphers/streaming_aead.h"

enum {
    MAX_IV = 128 /* as for AES */
};

struct gcm_state {
    struct aead aead;
    struct gcm gcm;
};

static struct gcm *gcm_of(const struct cipher *cipher)
{
    return &((struct gcm_state *)cipher->state)->gcm;
}

static int check_iv_length(const struct cipher *cipher, size_t length)
{
    return cipher_check_iv_range(cipher, length, 1, MAX_IV);
}

static void set_key(struct cipher *cipher)
{
    gcm_set_key(gcm_of(cipher), &cipher->keys[0], cipher->provider->plans.ghash);
}

static void start(struct cipher *cipher)
{
    gcm_start(gcm_of(cipher), cipher->iv, cipher->iv_length);
}

static int authenticate(struct cipher *cipher, const struct buffers *buffers)
{
    struct gcm *gcm = gcm_of(cipher);

    if (!aead_check_limit(cipher, gcm->aad_length, buffers->length, GCM_MAX_AAD))
        return 0;
    gcm_authenticate(gcm, buffers->in, buffers->length);
    return 1;
}

static int crypt_text(struct cipher *cipher, const struct buffers *buffers)
{
    struct gcm *gcm = gcm_of(cipher);

    if (!aead_check_limit(cipher, gcm->text_length, buffers->length, GCM_MAX_TEXT) ||
        !check_buffers(cipher, buffers))
        return 0;
    gcm_crypt(gcm, &cipher->keys[0], cipher->encrypting, buffers->out, buffers->in,
              buffers->length);
    return 1;
}

static void compute_tag(struct cipher *cipher, uint8_t *tag)
{
    gcm_finish(gcm_of(cipher), &cipher->keys[0], tag);
}

static const struct streaming_steps steps = {set_key, start, authenticate, crypt_text, compute_tag};

static int update(struct cipher *cipher, const struct buffers *buffers)
{
    return streaming_update(&steps, cipher, buffers);
}

static int finish(struct cipher *cipher, UNUSED const struct buffers *buffers)
{
    return streaming_finish(&steps, cipher);
}

const struct mode gcm_mode = {
    STREAMING_AEAD_MODE,
    .traits = SEINE_TRAIT_TAG_CUT,
    .longest_text = GCM_MAX_TEXT,
    .state_size = sizeof(struct gcm_state),
    .check_iv_length = check_iv_length,
    .update = update,
    .finish = finish,
};
