/* CTR's use of the keystream that an earlier call kept. */
#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/counters.h"

#include "impl/modes/ctr.c"

static struct ctr ctr;
ARRAYS_OF(ctr, ARRAY(ctr.stream.iv) | ARRAY(ctr.keystream));
FAULT("ctr_crypt", "ctr->end - ctr->next", "ctr->end");

/* ctr_fresh.c proves this. */
void instead_of_crypt_fresh(struct block_key *key, struct ctr *ctr, uint8_t *out, const uint8_t *in,
                            size_t length, struct riders *riders)
{
    crypts(ctr, out, in, length, riders);
}

int main(void)
{
    const size_t length = any_length(), carried = any_up_to(MOST_RIDERS);
    uint8_t *in = any_bytes(length), *out = same_or_other(in, length);

    use_any_block_size();
    ASSUME(CTR_IS_SOUND(ctr));
    struct riders riders = {any_bytes(bytes_in(carried)), carried};
    if (nondet_bool())
        ctr_restart(&ctr);
    else
        ctr_crypt(NULL, &ctr, out, in, length, nondet_bool() ? &riders : NULL);
    REQUIRE(CTR_IS_SOUND(ctr) && (riders.count == 0 || riders.count == carried));
    POSSIBLE(length > UINT32_MAX && riders.count < carried);
}
