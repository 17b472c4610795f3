/* CBC, in both directions. */
#define LOOP_1_OF_cbc_decrypt                                                                      \
    CHANGES(out, in, left)                                                                         \
    KEEPS(left <= AT_ENTRY(left) && (left & (BLOCK - 1)) == 0)                                     \
    KEEPS(STILL_HAS(out, left) && STILL_HAS(in, left)) SHRINKS(left)

#include "tests/proofs/model/blocks.h"

#include "impl/modes/cbc.c"

NO_STATE;
FAULT("cbc_decrypt", "min_size(left, CHUNK_BYTES)", "CHUNK_BYTES");

int main(void)
{
    use_any_block_size();
    const size_t blocks = any_length() >> block_bits, length = blocks << block_bits;
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length);

    cbc_encrypt(NULL, any_bytes(BLOCK), out, in, blocks);
    cbc_decrypt(NULL, any_bytes(BLOCK), out, in, blocks);
    POSSIBLE(length > UINT32_MAX);
}
