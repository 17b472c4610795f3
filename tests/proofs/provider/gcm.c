/* GCM, which must be started again after each finish. */
#include "tests/proofs/model/streaming_aead.h"

#include "provider/ciphers/gcm.c"

CONTEXT_WITH(struct gcm_state);
ARRAYS_OF(context, TAG_AND_IV);
FAULT("streaming_update", "!check_input(cipher, buffers) ||", "");

static bool is_running;

/* impl/gcm.c proves these five. */

void gcm_set_key(struct gcm *gcm, struct block_key *key, const struct ghash_kernel *kernel)
{
}

void gcm_start(struct gcm *gcm, const uint8_t *iv, size_t length)
{
    touches(iv, length);
    is_running = true;
}

void gcm_authenticate(struct gcm *gcm, const uint8_t *data, size_t length)
{
    REQUIRE(is_running && data);
    touches(data, length);
}

void gcm_crypt(struct gcm *gcm, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length)
{
    REQUIRE(is_running);
    transforms(out, in, length);
}

void gcm_finish(struct gcm *gcm, struct block_key *key, uint8_t tag[GCM_BLOCK])
{
    REQUIRE(is_running);
    touches(tag, GCM_BLOCK);
    is_running = false;
}

int main(void)
{
    use_16_byte_blocks();
    use_mode(&context.cipher, &context.state, &gcm_mode, GCM_USUAL_IV);
    ASSUME(is_running || !aead_is_under_way(&context.cipher));
    POSSIBLE(make_any_aead_call(&context.cipher));
    REQUIRE(is_running || !aead_is_under_way(&context.cipher));
}
