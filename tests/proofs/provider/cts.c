/* Ciphertext stealing. */
#include "tests/proofs/model/cipher.h"

#include "provider/ciphers/cts.c"

CONTEXT_WITH(struct cts_state);
ARRAYS_OF(context, ARRAY(context.state.stream.iv));
FAULT("update", "buffers->length < size", "buffers->length == 0");

/* impl/cts.c proves these two. */

void cts_encrypt(struct block_key *key, enum cts_variant variant, uint8_t *iv, uint8_t *out,
                 const uint8_t *in, size_t length)
{
    REQUIRE(length >= BLOCK);
    touches(iv, BLOCK);
    transforms(out, in, length);
}

void cts_decrypt(struct block_key *key, enum cts_variant variant, uint8_t *iv, uint8_t *out,
                 const uint8_t *in, size_t length)
{
    cts_encrypt(key, variant, iv, out, in, length);
}

int main(void)
{
    use_any_block_size();
    use_mode(&context.cipher, &context.state, &cts_mode, BLOCK);
    POSSIBLE(pass_any_text(&context.cipher) && buffers.out);
}
