/* What model/kernels.h assumes of in_whole_batches. */
#include "tests/proofs/model/proof.h"

#include "impl/block_cipher.h"

FAULT("in_whole_batches", "batch & (batch - 1) ?", "batch & 1 ?");

int main(void)
{
    const struct block_kernel kernel = {.batch = nondet_size() & UINT8_MAX};
    const size_t blocks = any_length(), few = nondet_size() & 1023;

    ASSUME(kernel.batch > 0 && kernel.batch <= MAX_BATCH);
    const size_t whole = in_whole_batches(&kernel, blocks);
    REQUIRE(whole <= blocks && (whole == 0) == (blocks < kernel.batch));
    REQUIRE((uint16_t)in_whole_batches(&kernel, few) % (uint8_t)kernel.batch == 0);
    POSSIBLE(whole > UINT32_MAX && whole < blocks);
}
