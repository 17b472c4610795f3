/* Skein's buffering, which holds the last block back. */
#define LOOP_1_OF_skein_chain_to_bytes CHANGES(i) KEEPS(i <= size / 8) SHRINKS(size - i)
#define LOOP_1_OF_skein_chain_from_bytes CHANGES(i, *chain) KEEPS(i <= size / 8) SHRINKS(size - i)

#include "tests/proofs/model/skein.h"

#include "impl/skein/ubi.c"

static struct ubi ubi;
ARRAYS_OF(ubi, ARRAY(ubi.chain) | ARRAY(ubi.buffer));
FAULT("ubi_update", "length > size - ubi->buffered", "length > size");

int main(void)
{
    const size_t length = any_length();
    struct skein_chain chain;

    use_any_skein();
    REAL(skein_chain_to_bytes)(any_bytes(BLOCK), &chain, BLOCK);
    REAL(skein_chain_from_bytes)(&chain, any_bytes(BLOCK), BLOCK);
    ubi.buffered = any_up_to(BLOCK);
    if (nondet_bool())
        ubi_start(&ubi, &chain, nondet_u64(), nondet_u64());
    else if (nondet_bool())
        ubi_update(&ubi, &plan, length > 0 ? any_bytes(length) : NULL, length);
    else
        ubi_finish(&ubi, &plan, any_up_to(7));
    REQUIRE(ubi.buffered <= BLOCK);
    POSSIBLE(length > UINT32_MAX);
}
