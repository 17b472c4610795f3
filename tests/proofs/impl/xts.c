/* XTS, with its stealing. */
#define LOOP_1_OF_xts_write_tweaks                                                                 \
    CHANGES(blocks, out, low, high)                                                                \
    KEEPS(blocks <= CHUNK_BYTES && STILL_HAS(out, blocks * XTS_BLOCK)) SHRINKS(blocks)
#define LOOP_1_OF_xts_crypt                                                                        \
    CHANGES(done, CHOICE)                                                                          \
    KEEPS(done <= plain_length && done % XTS_BLOCK == 0) SHRINKS(plain_length - done)

#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/kernels.h"

#include "impl/modes/xts.c"

NO_STATE;
FAULT("steal", "out + XTS_BLOCK, first, partial", "out + XTS_BLOCK, first, XTS_BLOCK");

int main(void)
{
    static struct block_key key;
    const size_t length = nondet_size() & (2 * XTS_MAX_BYTES - 1);
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length);

    use_16_byte_blocks();
    ASSUME(length >= XTS_BLOCK && length <= XTS_MAX_BYTES);
    xts_crypt(&key, &key, nondet_bool(), any_bytes(XTS_BLOCK), out, in, length);
    POSSIBLE(length == XTS_MAX_BYTES - 1);
}
