/* CMAC, which holds its last block back. */
#define LOOP_1_OF_cmac_update                                                                      \
    CHANGES(data, length, cmac->buffered)                                                          \
    KEEPS(STILL_HAS(data, length) && CMAC_IS_SOUND(*cmac)) SHRINKS(length)

#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/states.h"

#include "impl/modes/cmac.c"

static struct cmac cmac;
ARRAYS_OF(cmac, ARRAY(cmac.subkey) | ARRAY(cmac.state) | ARRAY(cmac.buffer));
FAULT("cmac_update", "size - cmac->buffered", "size");

int main(void)
{
    const size_t length = any_length();

    use_any_block_size();
    ASSUME(CMAC_IS_SOUND(cmac));
    if (nondet_bool())
        cmac_set_key(&cmac, NULL);
    else if (nondet_bool())
        cmac_start(&cmac, NULL);
    else if (nondet_bool())
        cmac_resume(&cmac, NULL, any_bytes(BLOCK));
    else if (nondet_bool())
        cmac_update(&cmac, NULL, any_bytes(length), length);
    else
        REQUIRE(cmac_finish(&cmac, NULL) == cmac.state);
    REQUIRE(CMAC_IS_SOUND(cmac));
    POSSIBLE(length > UINT32_MAX);
}
