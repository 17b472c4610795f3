/* SIV. */
#include "tests/proofs/model/aead.h"

#include "provider/ciphers/siv.c"

CONTEXT_WITH(struct siv_state);
ARRAYS_OF(context, TAG_AND_IV);
FAULT("crypt_text", "|| !check_buffers(cipher, buffers)", "");

/* impl/siv.c proves these four. */

void siv_start(struct siv *siv, struct block_key *mac_key)
{
}

void siv_authenticate(struct siv *siv, struct block_key *mac_key, const uint8_t *data,
                      size_t length)
{
    touches(data, length);
}

void siv_encrypt(struct siv *siv, struct block_key *mac_key, struct block_key *ctr_key,
                 uint8_t *out, const uint8_t *in, size_t length, uint8_t tag[SIV_BLOCK])
{
    transforms(out, in, length);
    touches(tag, SIV_BLOCK);
}

void siv_decrypt(struct siv *siv, struct block_key *mac_key, struct block_key *ctr_key,
                 uint8_t *out, const uint8_t *in, size_t length, const uint8_t claimed[SIV_BLOCK],
                 uint8_t computed[SIV_BLOCK])
{
    touches(claimed, SIV_BLOCK);
    siv_encrypt(siv, mac_key, ctr_key, out, in, length, computed);
}

int main(void)
{
    use_16_byte_blocks();
    use_mode(&context.cipher, &context.state, &siv_mode, 0);
    POSSIBLE(make_any_aead_call(&context.cipher));
}
