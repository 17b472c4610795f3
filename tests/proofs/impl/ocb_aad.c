/* OCB's gathering of associated data. */
#define LOOP_1_OF_ocb_authenticate                                                                 \
    CHANGES(data, length, ocb->aad_buffered)                                                       \
    KEEPS(STILL_HAS(data, length) && ocb->aad_buffered < BLOCK) SHRINKS(length)

#include "tests/proofs/model/ocb.h"

#include "impl/modes/ocb.c"

FAULT("ocb_authenticate", "size - ocb->aad_buffered", "size");

/* ocb_text.c proves this. */
void instead_of_authenticate_blocks(struct ocb *ocb, struct block_key *key, const uint8_t *data,
                                    size_t length)
{
    REQUIRE((length & (BLOCK - 1)) == 0);
    touches(data, length);
}

int main(void)
{
    const size_t length = any_length();

    use_any_ocb();
    ocb_authenticate(&ocb, NULL, any_bytes(length), length);
    REQUIRE(ocb.aad_buffered < BLOCK);
    POSSIBLE(length > UINT32_MAX);
}
