/* The writing of CTR's counters. */
#define LOOP_1_OF_add_to_counter CHANGES(at, amount) KEEPS(at <= size && at % 8 == 0) SHRINKS(at)
#define LOOP_1_OF_write_sized_counters CHANGES(i) KEEPS(i <= blocks) SHRINKS(blocks - i)

#include "tests/proofs/model/states.h"

#include "impl/modes/ctr.c"

static struct ctr ctr;
ARRAYS_OF(ctr, ARRAY(ctr.stream.iv));
FAULT("write_counters", "size == 16", "size <= 16");

/* This only spares CBMC from inlining the rest of the file. */
void instead_of_ctr_crypt(struct block_key *key, struct ctr *ctr, uint8_t *out, const uint8_t *in,
                          size_t length, struct riders *riders)
{
}

int main(void)
{
    const size_t blocks = any_up_to(CHUNK_BYTES), length = any_length();

    use_any_block_size();
    ASSUME(CTR_IS_SOUND(ctr));
    write_counters(&ctr, any_bytes(bytes_in(blocks)), BLOCK, blocks);
    advance(NULL, &ctr, length);
    REQUIRE(CTR_IS_SOUND(ctr));
    POSSIBLE(blocks == CHUNK_BYTES);
}
