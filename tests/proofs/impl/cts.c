/* Ciphertext stealing, in its three variants. */
#include "tests/proofs/model/blocks.h"

#include "impl/modes/cbc.c"

NO_STATE;
FAULT("find_ending", "swapped ? 0 : partial", "swapped ? 0 : size");

/* cbc.c proves this. */
void instead_of_cbc_decrypt(struct block_key *key, uint8_t *iv, uint8_t *out, const uint8_t *in,
                            size_t blocks)
{
    block_chain(key, iv, out, in, blocks);
}

int main(void)
{
    const enum cts_variant variant = any_up_to(CTS_CS3);
    const size_t length = any_length();
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length);

    use_16_byte_blocks();
    ASSUME(length >= BLOCK);
    cts_encrypt(NULL, variant, any_bytes(BLOCK), out, in, length);
    cts_decrypt(NULL, variant, any_bytes(BLOCK), out, in, length);
    POSSIBLE(length > UINT32_MAX);
}
