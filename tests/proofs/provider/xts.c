/* XTS. */
#include "tests/proofs/model/cipher.h"

#include "provider/ciphers/xts.c"

CONTEXT_WITH(struct xts_state);
ARRAYS_OF(context, ARRAY(context.cipher.iv));
FAULT("update", "buffers->length < XTS_BLOCK", "buffers->length == 0");

/* impl/xts.c proves this. */
void xts_crypt(struct block_key *data_key, struct block_key *tweak_key, bool encrypting,
               const uint8_t iv[XTS_BLOCK], uint8_t *out, const uint8_t *in, size_t length)
{
    REQUIRE(length >= XTS_BLOCK && length <= XTS_MAX_BYTES);
    touches(iv, XTS_BLOCK);
    transforms(out, in, length);
}

int main(void)
{
    use_16_byte_blocks();
    use_mode(&context.cipher, &context.state, &xts_mode, BLOCK);
    POSSIBLE(make_any_call(&context.cipher));
}
