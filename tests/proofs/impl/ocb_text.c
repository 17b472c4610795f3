/* OCB's split of text, and of whole blocks of associated data, into chunks. */
#define IN_CHUNKS KEEPS(done < 2 * TOO_LONG && done % CHUNK_BYTES == 0) SHRINKS(2 * TOO_LONG - done)
#define LOOP_1_OF_authenticate_blocks CHANGES(done, ocb->aad.blocks) IN_CHUNKS
#define LOOP_1_OF_crypt_blocks CHANGES(done, ocb->text.blocks) IN_CHUNKS

#include "tests/proofs/model/ocb.h"

#include "impl/modes/ocb.c"

FAULT("ocb_crypt", "length - whole", "length");

int main(void)
{
    const size_t length = any_length();
    uint8_t *in = any_bytes(length);

    use_any_ocb();
    if (nondet_bool() && (length & (BLOCK - 1)) == 0)
        authenticate_blocks(&ocb, NULL, in, length);
    else
        ocb_crypt(&ocb, NULL, nondet_bool(), same_or_other(in, length), in, length);
    POSSIBLE(length > UINT32_MAX);
}
