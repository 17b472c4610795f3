/* EAX, with a nonce of any length. */
#define IS_SOUND(eax)                                                                              \
    (CMAC_IS_SOUND((eax).cmac) && CTR_IS_SOUND((eax).ctr) && (unsigned)(eax).purpose < EAX_PURPOSES)
#define LOOP_1_OF_eax_crypt                                                                        \
    CHANGES(done, header.count, eax->has_only_prefix, eax->cmac.buffered, COUNTS_OF_CTR(eax->ctr)) \
    KEEPS(done < 2 * TOO_LONG && header.count <= 1 && IS_SOUND(*eax)) SHRINKS(2 * TOO_LONG - done)

#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/cmac.h"
#include "tests/proofs/model/ctr.h"

#include "impl/modes/eax.c"

static struct eax eax;
ARRAYS_OF(eax, ARRAY(eax.cmac.state) | ARRAY(eax.ctr.stream.iv) | ARRAY(eax.prefix_states) |
                   ARRAY(eax.nonce_mac) | ARRAY(eax.header_mac));
UNROLL(3);
FAULT("eax_finish", "2 * MAX_BLOCK_BYTES", "MAX_BLOCK_BYTES");

int main(void)
{
    const size_t length = any_length();
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length);

    use_any_block_size();
    ASSUME(IS_SOUND(eax));
    if (nondet_bool())
        eax_set_key(&eax, NULL);
    else if (nondet_bool())
        eax_start(&eax, NULL, in, length);
    else if (nondet_bool())
        eax_authenticate(&eax, NULL, in, length);
    else if (nondet_bool())
        eax_crypt(&eax, NULL, nondet_bool(), out, in, length);
    else
        eax_finish(&eax, NULL, any_bytes(BLOCK));
    REQUIRE(IS_SOUND(eax));
    POSSIBLE(length > UINT32_MAX);
}
