/* The last batch of a call to CTR, which takes riders along and keeps its spare keystream. */
#define RIDERS_LOOP                                                                                \
    CHANGES(at)                                                                                    \
    KEEPS(at <= carried << block_bits && (at & (size - 1)) == 0)                                   \
    SHRINKS((carried << block_bits) - at)
#define LOOP_1_OF_crypt_end RIDERS_LOOP
#define LOOP_2_OF_crypt_end RIDERS_LOOP

#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/counters.h"
#include "tests/proofs/model/kernels.h"

#include "impl/modes/ctr.c"

static struct ctr ctr;
ARRAYS_OF(ctr, ARRAY(ctr.stream.iv) | ARRAY(ctr.keystream));
FAULT("crypt_end", "min_size(own_bytes - spent, CTR_KEPT_BYTES)", "(own_bytes - spent)");

int main(void)
{
    static struct block_key key;
    const size_t length = any_up_to(CHUNK_BYTES), carried = any_up_to(MOST_RIDERS);

    use_any_block_size();
    ASSUME(CTR_IS_SOUND(ctr) && length > 0);
    struct riders riders = {carried > 0 ? any_bytes(bytes_in(carried)) : NULL, carried};
    uint8_t *in = any_bytes(length);
    crypt_end(&key, block_choose(&key, 0), &ctr, same_or_other(in, length), in, length, &riders);
    REQUIRE(CTR_IS_SOUND(ctr) && (riders.count == 0 || riders.count == carried));
    POSSIBLE(ctr.end == CTR_KEPT_BYTES && carried == MOST_RIDERS);
}
