/* Padding, in impl/ and in library/. The length that is found fits, whatever the block holds. */
#define LOOP_1_OF_padding_length                                                                   \
    CHANGES(i, wrong)                                                                              \
    KEEPS(i <= size && wrong <= UINT8_MAX && (claimed <= size || wrong != 0)) SHRINKS(size - i)
#define LOOP_1_OF_padding_found                                                                    \
    CHANGES(size, seen, zeros)                                                                     \
    KEEPS(size <= AT_ENTRY(size) && zeros <= AT_ENTRY(size) - size) SHRINKS(size)

#include "tests/proofs/model/sizes.h"

#include "library/layer/padding.h"

NO_STATE;
FAULT("padding_length", "(size - claimed) >> 63", "0");

int main(void)
{
    const enum padding padding = any_up_to(PADDING_NONE);
    const uint64_t length = nondet_u64();

    use_any_block_size();
    const size_t needed = padding_needed(padding, length, BLOCK);
    REQUIRE(needed <= BLOCK && (padding == PADDING_NONE || ((length + needed) & (BLOCK - 1)) == 0));
    pad_block(padding, any_bytes(BLOCK), any_up_to(BLOCK), BLOCK);
    const size_t found = padding_found(padding, any_bytes(BLOCK), BLOCK);
    REQUIRE(found <= BLOCK);
    POSSIBLE(found == MAX_BLOCK_BYTES);
}
