/* OCB's loops over the blocks of one chunk, at any point in a message of under 2^63 blocks. */
#define IN_CHUNK KEEPS(at <= length && (at & (size - 1)) == 0) SHRINKS(length - at)
#define LOOP_1_OF_prepare_rare_l CHANGES(i) KEEPS(i >= 0 && i <= 64) SHRINKS(64 - i)
#define LOOP_1_OF_add_offsets CHANGES(at, number) IN_CHUNK
#define LOOP_2_OF_add_offsets                                                                      \
    CHANGES(i, at) KEEPS(i >= 1 && i <= 5 && at == AT_ENTRY(at) + (i - 1) * size) SHRINKS(5 - i)
#define LOOP_3_OF_add_offsets CHANGES(at, number) IN_CHUNK
#define LOOP_1_OF_add_to_sum CHANGES(at, ALL_OF(sum)) IN_CHUNK
#define LOOP_2_OF_add_to_sum                                                                       \
    CHANGES(i, ALL_OF(sum)) KEEPS(i <= MOST_PIECES) SHRINKS(MOST_PIECES - i)
#define LOOP_3_OF_add_to_sum                                                                       \
    CHANGES(at, ALL_OF(sum)) KEEPS(at <= length && at % 16 == 0) SHRINKS(length - at)

#include "tests/proofs/model/ocb.h"

#include "impl/modes/ocb.c"

UNROLL(4);
FAULT("add_offsets", "length - at >= 4 * size", "length - at >= 3 * size");

/* The real one is proved below, outside the loops. */
void instead_of_add_offset(struct running_lane *lane, const uint8_t *l, uint8_t *offset,
                           uint8_t *out, const uint8_t *in, bool sums, size_t size)
{
    transforms(offset, l, size);
    transforms(out, in, size);
}

static void prove(size_t size)
{
    struct running_lane lane;
    const size_t length = any_up_to(CHUNK_BYTES) & ~(size - 1);
    uint8_t *offsets = any_bytes(length), *out = any_bytes(length), *in = any_bytes(length);

    REAL(add_offset)
    (&lane, any_bytes(size), any_bytes(size), any_bytes(size), any_bytes(size), nondet_bool(),
     size);
    REAL(add_offsets)(&ocb, &ocb.text, offsets, out, in, length, nondet_bool(), size);
    REAL(add_to_sum)(&ocb.text, in, length, size);
    POSSIBLE(length == CHUNK_BYTES);
}

int main(void)
{
    const size_t partial = any_up_to(OCB_WIDE_BLOCK);

    REAL(add_padded)(any_bytes(partial + 1), any_bytes(partial), partial);
    ASSUME(ocb.text.blocks <= INT64_MAX);
    if (nondet_bool())
        prove(OCB_NARROW_BLOCK);
    else
        prove(OCB_WIDE_BLOCK);
}
