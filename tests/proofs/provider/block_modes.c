/* What ECB, CBC and LRW pass to impl/ of the whole blocks that blockwise.c gives them. */
#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/cipher.h"

#include "provider/ciphers/block_modes.c"
#include "provider/ciphers/lrw.c"

CONTEXT_WITH(struct lrw_state);
ARRAYS_OF(context, ARRAY(context.state.blockwise.stream.iv));
FAULT("process_cbc", "whole_blocks(key, length)", "length");

/* impl/cbc.c and lrw.c prove these three. */

void cbc_encrypt(struct block_key *key, uint8_t *iv, uint8_t *out, const uint8_t *in, size_t blocks)
{
    block_chain(key, iv, out, in, blocks);
}

void cbc_decrypt(struct block_key *key, uint8_t *iv, uint8_t *out, const uint8_t *in, size_t blocks)
{
    block_chain(key, iv, out, in, blocks);
}

void lrw_crypt(const struct lrw *lrw, struct block_key *key, bool encrypting,
               uint8_t index[LRW_BLOCK], uint8_t *out, const uint8_t *in, size_t blocks)
{
    block_chain(key, index, out, in, blocks);
}

int main(void)
{
    use_any_block_size();
    const size_t length = any_length() & ~(BLOCK - 1);
    uint8_t *in = any_bytes(length), *out = any_bytes(length);

    context.cipher.state = &context.state;
    process_ecb(&context.cipher, out, in, length);
    process_cbc(&context.cipher, out, in, length);
    if (BLOCK == LRW_BLOCK)
        process(&context.cipher, out, in, length);
    POSSIBLE(length > UINT32_MAX);
}
