/* Ciphertext stealing. */
#include "tests/proofs/model/cipher.h"

#include "provider/ciphers/chaining.c"
#include "provider/ciphers/cts.c"

CONTEXT_WITH(struct cts_state);
ARRAYS_OF(context, ARRAY(context.state.stream.iv) | ARRAY(context.cipher.iv));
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

/* params.c proves these two. */

bool param_get_text(const OSSL_PARAM *param, char *text, size_t room)
{
    touches(text, room);
    text[any_up_to(room - 1)] = '\0';
    return nondet_bool();
}

bool param_set_text(OSSL_PARAM *param, const char *text)
{
    REQUIRE(FITS(text, 1));
    return nondet_bool();
}

int main(void)
{
    use_any_block_size();
    use_mode(&context.cipher, &context.state, &cts_mode, BLOCK);
    ASSUME((unsigned)context.state.variant <= CTS_CS3);
    POSSIBLE(make_any_call(&context.cipher));
    REQUIRE((unsigned)context.state.variant <= CTS_CS3);
}
