/* GCM-SIV. */
#include "tests/proofs/model/aead.h"

#include "provider/ciphers/gcm_siv.c"

CONTEXT_WITH(struct gcm_siv_state);
ARRAYS_OF(context, TAG_AND_IV | ARRAY(context.state.computed_tag));
FAULT("crypt_text", "wipe(buffers->out, buffers->length)",
      "wipe(buffers->out, buffers->length + 1)");

int instead_of_cipher_expand_key(struct cipher *cipher, size_t index, const uint8_t *key,
                                 size_t length)
{
    touches(key, length);
    return nondet_bool();
}

/* impl/gcm_siv.c proves these five. */

void gcm_siv_derive(struct gcm_siv_keys *keys, struct block_key *master, size_t key_length,
                    const uint8_t nonce[GCM_SIV_NONCE])
{
    REQUIRE(key_length == 16 || key_length == 32);
    touches(nonce, GCM_SIV_NONCE);
}

void gcm_siv_start(struct gcm_siv *siv, const struct ghash_kernel *kernel,
                   const struct gcm_siv_keys *keys, const uint8_t nonce[GCM_SIV_NONCE])
{
    touches(nonce, GCM_SIV_NONCE);
}

void gcm_siv_authenticate(struct gcm_siv *siv, const uint8_t *data, size_t length)
{
    REQUIRE(data != NULL);
    touches(data, length);
}

void gcm_siv_encrypt(struct gcm_siv *siv, struct block_key *key, uint8_t *out, const uint8_t *in,
                     size_t length, uint8_t tag[GCM_SIV_BLOCK])
{
    transforms(out, in, length);
    touches(tag, GCM_SIV_BLOCK);
}

void gcm_siv_decrypt(struct gcm_siv *siv, struct block_key *key, uint8_t *out, const uint8_t *in,
                     size_t length, const uint8_t claimed[GCM_SIV_BLOCK],
                     uint8_t computed[GCM_SIV_BLOCK])
{
    touches(claimed, GCM_SIV_BLOCK);
    gcm_siv_encrypt(siv, key, out, in, length, computed);
}

int main(void)
{
    use_16_byte_blocks();
    use_mode(&context.cipher, &context.state, &gcm_siv_mode, GCM_SIV_NONCE);
    context.cipher.key_length = nondet_bool() ? 16 : 32;
    POSSIBLE(make_any_aead_call(&context.cipher));
}
