/* The helpers that every other proof has stand-ins for. */
#define LOOP_1_OF_xor_bytes CHANGES(i) KEEPS(i <= length) SHRINKS(length - i)
#define LOOP_2_OF_xor_bytes CHANGES(i, ALL_OF(out)) KEEPS(i <= length) SHRINKS(length - i)
#define LOOP_1_OF_secrets_equal CHANGES(i, difference) KEEPS(i <= length) SHRINKS(length - i)
#define LOOP_1_OF_double_block CHANGES(at, carry) KEEPS(at <= size && at % 8 == 0) SHRINKS(at)
#define LOOP_1_OF_delay_by_one_block                                                               \
    CHANGES(at) KEEPS(at >= size && at <= length && at % 16 == 0) SHRINKS(length - at)

#include "tests/proofs/model/sizes.h"

#include "impl/modes/doubling.h"

NO_STATE;
FAULT("xor_bytes", "length - i >= 8", "length - i >= 7");

int main(void)
{
    const size_t length = any_length(), chunk = any_up_to(CHUNK_BYTES);
    uint8_t *a = any_bytes(length), *b = any_bytes(length);

    REAL(xor_bytes)(any_bytes(length), a, b, length);
    REAL(secrets_equal)(a, b, length);
    REAL(copy_block)(a, b, length);
    if (length >= 8 && length % 8 == 0)
        REAL(double_block)(a, b, length);

    use_any_block_size();
    uint8_t *previous = any_bytes(chunk), *iv = any_bytes(BLOCK);
    if (chunk >= BLOCK && (chunk & (BLOCK - 1)) == 0)
        REAL(delay_by_one_block)(previous, iv, any_bytes(chunk), chunk, BLOCK);
    POSSIBLE(length > UINT32_MAX && chunk == CHUNK_BYTES);
}
