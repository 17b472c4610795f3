/* The split of any number of blocks among kernels, and the padding of a last batch. */
#define LOOP_1_OF_run                                                                              \
    CHANGES(out, in, mask, blocks, CHOICE)                                                         \
    KEEPS(blocks < TOO_LONG && STILL_HAS(out, blocks << block_bits))                               \
    KEEPS(STILL_HAS(in, blocks << block_bits))                                                     \
    KEEPS(!mask || STILL_HAS(mask, blocks << block_bits)) SHRINKS(blocks)

#include "tests/proofs/model/kernels.h"

#include "impl/block_cipher.c"

NO_STATE;
FAULT("run_padded", "padded_length - length", "padded_length");

static void kernel_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                         size_t blocks)
{
    touches(state, BLOCK);
    touches(in, bytes_in(blocks));
}

const struct block_kernel *instead_of_ready_kernel(struct block_key *key, size_t index)
{
    chosen.chain = kernel_chain;
    return &chosen;
}

int main(void)
{
    static struct block_plan plan;
    static struct block_key key;

    use_any_block_size();
    key.plan = &plan;
    const size_t blocks = any_length() >> block_bits, length = blocks << block_bits;
    const uint8_t *in = any_bytes(length), *mask = nondet_bool() ? any_bytes(length) : NULL;

    if (nondet_bool() && blocks == 1)
        block_encrypt_one(&key, same_or_other(in, length), in);
    else
        run(&key, nondet_bool(), any_bytes(length), in, mask, blocks);
    POSSIBLE(length > UINT32_MAX);
}
