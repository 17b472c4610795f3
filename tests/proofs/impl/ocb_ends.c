/* OCB's key, start and finish, and its guess at a short message's ending. */
#include "tests/proofs/model/ocb.h"

#include "impl/modes/ocb.c"

UNROLL(8);
FAULT("ocb_encrypt_ahead", "sizeof ocb->guess", "2 * size");

/* ocb_text.c proves this. */
void instead_of_ocb_crypt(struct ocb *ocb, struct block_key *key, bool encrypting, uint8_t *out,
                          const uint8_t *in, size_t length)
{
    transforms(out, in, length);
}

int main(void)
{
    use_any_ocb();
    const size_t length = any_length() & ~(BLOCK - 1), few = any_up_to(BLOCK - 1);
    uint8_t *in = any_bytes(length), *rest = any_bytes(few);

    if (nondet_bool())
        ocb_set_key(&ocb, NULL);
    else if (nondet_bool() && few <= ocb_max_nonce(BLOCK))
        ocb_start(&ocb, NULL, rest, few, nondet_size());
    else if (nondet_bool() && BLOCK == OCB_NARROW_BLOCK)
        ocb_encrypt_ahead(&ocb, NULL, same_or_other(in, length), in, length, rest, few);
    else
        ocb_finish(&ocb, NULL, nondet_bool(), any_bytes(few), rest, few, any_bytes(BLOCK));
    REQUIRE(ocb.aad_buffered < BLOCK);
    POSSIBLE(ocb.guessed_length == length + few && length == LONGEST_GUESSED);
}
