/* GCM-SIV's own kind of CTR. */
#define LOOP_1_OF_crypt_text                                                                       \
    CHANGES(at) KEEPS(at <= used && at % GCM_SIV_BLOCK == 0) SHRINKS(used - at)
#define LOOP_2_OF_crypt_text CHANGES(done) KEEPS(done < 2 * TOO_LONG) SHRINKS(2 * TOO_LONG - done)
#define LOOP_3_OF_crypt_text CHANGES(i, count) KEEPS(i <= blocks) SHRINKS(blocks - i)

#include "tests/proofs/model/blocks.h"

#include "impl/modes/gcm_siv.c"

NO_STATE;
FAULT("crypt_text", "+ GCM_SIV_BLOCK - 1) & -GCM_SIV_BLOCK", ") & -GCM_SIV_BLOCK");

int main(void)
{
    const size_t length = any_length();
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length);

    use_16_byte_blocks();
    crypt_text(NULL, any_bytes(GCM_SIV_BLOCK), nondet_size(), out, in, length);
    POSSIBLE(length > UINT32_MAX);
}
