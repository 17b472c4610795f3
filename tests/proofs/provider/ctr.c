/* CTR. */
#include "tests/proofs/model/ctr.h"
#include "tests/proofs/model/cipher.h"

#include "provider/ciphers/chaining.c"
#include "provider/ciphers/ctr.c"

CONTEXT_WITH(struct ctr);
ARRAYS_OF(context, ARRAY(context.state.stream.iv) | ARRAY(context.cipher.iv));
FAULT("check_room", "buffers->room < length", "buffers->room + 1 < length");

int main(void)
{
    use_any_block_size();
    use_mode(&context.cipher, &context.state, &ctr_mode, any_up_to(BLOCK));
    ASSUME(CTR_IS_SOUND(context.state));
    POSSIBLE(make_any_call(&context.cipher));
    REQUIRE(CTR_IS_SOUND(context.state));
}
