/* Key wrap, with and without padding. An unwrapped key's length comes from the ciphertext. */
#define LOOP_1_OF_wrap_units                                                                       \
    CHANGES(pass, step) KEEPS(pass >= 0 && pass <= PASSES) SHRINKS(PASSES - pass)
#define LOOP_2_OF_wrap_units CHANGES(i, step) KEEPS(i >= 1 && i <= units + 1) SHRINKS(units + 1 - i)
#define LOOP_1_OF_unwrap_units                                                                     \
    CHANGES(pass, step) KEEPS(pass >= 0 && pass <= passes) SHRINKS(passes - pass)
#define LOOP_2_OF_unwrap_units CHANGES(i, step) KEEPS(i <= units) SHRINKS(i)
#define LOOP_1_OF_unwrap_padded                                                                    \
    CHANGES(i, wrong) KEEPS(i < WRAP_UNIT && (wrong || !AT_ENTRY(wrong))) SHRINKS(WRAP_UNIT - i)

#include "tests/proofs/model/blocks.h"

#include "impl/modes/wrap.c"

NO_STATE;
FAULT("unwrap_padded", "wrong |= padding / WRAP_UNIT;", "");

int main(void)
{
    const size_t length = nondet_size() & UINT32_MAX, wrapped = wrapped_length(length);
    const bool is_whole = length % WRAP_UNIT == 0;
    uint8_t *key = any_bytes(length), *text = any_bytes(wrapped);

    use_16_byte_blocks();
    ASSUME(length > 0);
    wrap_padded(NULL, any_bytes(WRAP_PAD_IV), text, key, length);
    if (is_whole)
        REQUIRE(unwrap_padded(NULL, any_bytes(WRAP_PAD_IV), key, text, wrapped) <= length);
    if (is_whole && length >= 2 * WRAP_UNIT) {
        wrap(NULL, any_bytes(WRAP_IV), text, key, length);
        REQUIRE(unwrap(NULL, any_bytes(WRAP_IV), key, text, wrapped) <= length);
    }
    POSSIBLE(is_whole && length > INT32_MAX);
}
