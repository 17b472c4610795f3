/* SIV. */
#include "tests/proofs/model/cmac.h"
#include "tests/proofs/model/ctr.h"

#include "impl/modes/siv.c"

static struct siv siv;
ARRAYS_OF(siv, ARRAY(siv.cmac.state) | ARRAY(siv.ctr.stream.iv) | ARRAY(siv.digest));
FAULT("synthesize", "length >= SIV_BLOCK", "length > SIV_BLOCK");

int main(void)
{
    const size_t length = any_length();
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length), tag[SIV_BLOCK];

    use_16_byte_blocks();
    ASSUME(CTR_IS_SOUND(siv.ctr));
    if (nondet_bool())
        siv_start(&siv, NULL);
    else if (nondet_bool())
        siv_authenticate(&siv, NULL, in, length);
    else if (nondet_bool())
        siv_encrypt(&siv, NULL, NULL, out, in, length, tag);
    else
        siv_decrypt(&siv, NULL, NULL, out, in, length, any_bytes(SIV_BLOCK), tag);
    REQUIRE(CTR_IS_SOUND(siv.ctr));
    POSSIBLE(length > UINT32_MAX);
}
