/* CCM. */
#include "tests/proofs/model/aead.h"

#include "provider/ciphers/ccm.c"

CONTEXT_WITH(struct ccm_state);
ARRAYS_OF(context, TAG_AND_IV);
FAULT("check_iv_length", "CCM_MAX_NONCE", "CCM_BLOCK");

/* impl/ccm.c proves these two. */

void ccm_start(struct ccm *ccm, struct block_key *key, const struct ccm_header *header)
{
    REQUIRE(header->nonce_length <= CCM_MAX_NONCE);
    touches(header->nonce, header->nonce_length);
    touches(header->aad, header->aad_length);
}

void ccm_crypt(struct ccm *ccm, struct block_key *key, bool encrypting, uint8_t *out,
               const uint8_t *in, size_t length, uint8_t tag[CCM_BLOCK])
{
    transforms(out, in, length);
    touches(tag, CCM_BLOCK);
}

int main(void)
{
    use_16_byte_blocks();
    use_mode(&context.cipher, &context.state, &ccm_mode, 12);
    POSSIBLE(make_any_aead_call(&context.cipher));
}
