/* CTR's split of a text among kernels of any width. */
#define LOOP_1_OF_crypt_fresh                                                                      \
    CHANGES(done, ctr->stream.used, ctr->next, ctr->end, none.count, given.count, CHOICE)          \
    KEEPS(done <= length && CTR_IS_SOUND(*ctr) && none.count == 0)                                 \
    KEEPS(given.count == 0 || given.count == AT_ENTRY(given.count)) SHRINKS(length - done)

#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/counters.h"
#include "tests/proofs/model/kernels.h"

static struct riders given;

#include "impl/modes/ctr.c"

static struct ctr ctr;
ARRAYS_OF(ctr, ARRAY(ctr.stream.iv) | ARRAY(ctr.keystream));
FAULT("crypt_blocks", "|| length > CHUNK_BYTES", "");

/* ctr_end.c proves this. */
void instead_of_crypt_end(struct block_key *key, const struct block_kernel *kernel, struct ctr *ctr,
                          uint8_t *out, const uint8_t *in, size_t length, struct riders *riders)
{
    REQUIRE(riders && length > 0 && length <= CHUNK_BYTES);
    crypts(ctr, out, in, length, riders);
}

int main(void)
{
    static struct block_key key;
    const size_t length = any_length(), carried = any_up_to(MOST_RIDERS);

    use_any_block_size();
    ASSUME(CTR_IS_SOUND(ctr));
    given = (struct riders){any_bytes(bytes_in(carried)), carried};
    crypt_fresh(&key, &ctr, any_bytes(length), any_bytes(length), length,
                nondet_bool() ? &given : NULL);
    REQUIRE(CTR_IS_SOUND(ctr) && (given.count == 0 || given.count == carried));
    POSSIBLE(length > UINT32_MAX && given.count < carried);
}
