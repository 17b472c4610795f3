/* EAX, whose nonce and tag may be long. */
#include "tests/proofs/model/streaming_aead.h"

#include "provider/ciphers/eax.c"

CONTEXT_WITH(struct eax_state);
ARRAYS_OF(context, TAG_AND_IV);
FAULT("aead_take_tag", "|| !check_tag_length(cipher, tag.length, least, most)", "");

/* impl/eax.c proves these five. */

void eax_set_key(struct eax *eax, struct block_key *key)
{
}

void eax_start(struct eax *eax, struct block_key *key, const uint8_t *nonce, size_t length)
{
    touches(nonce, length);
}

void eax_authenticate(struct eax *eax, struct block_key *key, const uint8_t *data, size_t length)
{
    touches(data, length);
}

void eax_crypt(struct eax *eax, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length)
{
    transforms(out, in, length);
}

void eax_finish(struct eax *eax, struct block_key *key, uint8_t *tag)
{
    touches(tag, BLOCK);
}

int main(void)
{
    struct cipher *cipher = &context.cipher;

    use_any_block_size();
    use_mode(cipher, &context.state, &eax_mode, any_up_to(BLOCK));
    cipher->long_iv.data = cipher->has_iv ? any_bytes(cipher->iv_length) : NULL;
    POSSIBLE(make_any_aead_call(cipher) && cipher->iv_length > MAX_BLOCK_BYTES);
}
