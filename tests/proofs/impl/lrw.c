/* LRW, from any index. */
#define LOOP_1_OF_lrw_set_key CHANGES(i) KEEPS(i >= 1 && i <= 64) SHRINKS(64 - i)
#define LOOP_1_OF_key_times CHANGES(gray, product) KEEPS(true) SHRINKS(gray)
#define LOOP_1_OF_add_tweaks                                                                       \
    CHANGES(at, tweak, low) KEEPS(at <= length && at % LRW_BLOCK == 0) SHRINKS(length - at)
#define LOOP_1_OF_lrw_crypt CHANGES(done, low, high) KEEPS(done <= blocks) SHRINKS(blocks - done)

#include "tests/proofs/model/blocks.h"

#include "impl/modes/lrw.c"

static struct lrw lrw;
ARRAYS_OF(lrw, ARRAY(lrw.steps));
FAULT("lrw_crypt", "low + count < low", "low + blocks < low");

int main(void)
{
    const size_t blocks = any_length() >> 4, length = blocks << 4;
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length);

    use_16_byte_blocks();
    lrw_set_key(&lrw, any_bytes(LRW_BLOCK));
    lrw_crypt(&lrw, NULL, nondet_bool(), any_bytes(LRW_BLOCK), out, in, blocks);
    POSSIBLE(length > UINT32_MAX);
}
