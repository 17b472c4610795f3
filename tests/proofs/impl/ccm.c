/* CCM. */
#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/ctr.h"

#include "impl/modes/ccm.c"

static struct ccm ccm;
ARRAYS_OF(ccm, ARRAY(ccm.owed) | ARRAY(ccm.ctr.stream.iv));
FAULT("ccm_start", "CCM_BLOCK - used", "CCM_BLOCK - 2");

int main(void)
{
    const size_t length = any_length(), nonce_length = any_up_to(CCM_MAX_NONCE);
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length);
    const struct ccm_header header = {.nonce = any_bytes(nonce_length),
                                      .nonce_length = nonce_length,
                                      .aad = length > 0 ? in : NULL,
                                      .aad_length = length,
                                      .text_length = nondet_size(),
                                      .tag_length = nondet_size()};

    use_16_byte_blocks();
    ASSUME(CTR_IS_SOUND(ccm.ctr));
    if (nondet_bool())
        ccm_start(&ccm, NULL, &header);
    else
        ccm_crypt(&ccm, NULL, nondet_bool(), out, in, length, any_bytes(CCM_BLOCK));
    REQUIRE(CTR_IS_SOUND(ccm.ctr));
    POSSIBLE(length > UINT32_MAX);
}
