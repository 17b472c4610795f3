/* ECB, CBC and LRW: holding a block back, and padding. */
#include "tests/proofs/model/cipher.h"

#include "provider/ciphers/blockwise.c"

CONTEXT_WITH(struct blockwise);
ARRAYS_OF(context, ARRAY(context.state.pending.bytes));
FAULT("process_gathered", "check_lagging(cipher, buffers, produced, lag)",
      "check_lagging(cipher, buffers, produced - lag, lag)");

/* impl/padding.c proves this. */
size_t instead_of_padding_length(const uint8_t *block, size_t size)
{
    touches(block, size);
    return any_up_to(size);
}

/* Each mode's own function only passes these to impl/. */
static void process(struct cipher *cipher, uint8_t *out, const uint8_t *in, size_t length)
{
    REQUIRE((length & (BLOCK - 1)) == 0);
    transforms(out, in, length);
}

static bool is_sound(void)
{
    return context.state.pending.length <= (primitive.hides_block ? 0 : BLOCK);
}

int main(void)
{
    static const struct mode mode = {BLOCKWISE_MODE};

    use_any_block_size();
    use_mode(&context.cipher, &context.state, &mode, BLOCK);
    context.state.process = process;
    ASSUME(is_sound());
    const bool ok = pass_any_text(&context.cipher);
    REQUIRE(is_sound());
    POSSIBLE(ok && written > buffers.length && buffers.length > UINT32_MAX);
}
