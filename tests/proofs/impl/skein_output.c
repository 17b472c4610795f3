/* Skein's output, from any position. */
#define LOOP_1_OF_read_serially                                                                    \
    CHANGES(at, number) KEEPS(at < 2 * TOO_LONG) SHRINKS(2 * TOO_LONG - at)
#define LOOP_1_OF_skein_output_read                                                                \
    CHANGES(done, output->position) KEEPS(done <= length) SHRINKS(length - done)

#include "tests/proofs/model/lanes.h"

#include "impl/skein/output.c"

static struct skein_output output;
ARRAYS_OF(output, ARRAY(output.block));
FAULT("read_some", "size - inside", "size");

/* skein_batches.c proves this. */
size_t instead_of_read_batches(const struct skein_output *output, const struct skein_plan *plan,
                               uint8_t *out, const uint8_t *mask, size_t blocks)
{
    const size_t length = bytes_in(blocks), done = any_length();

    REQUIRE(plan->lanes && blocks >= (plan->fewer_lanes ? narrow.lanes : wide.lanes));
    touches(out, length);
    if (mask)
        touches(mask, length);
    ASSUME(done > 0 && done <= length);
    return done;
}

int main(void)
{
    const size_t length = any_length();

    use_any_skein();
    use_any_lanes();
    skein_output_seek(&output, &plan, nondet_u64());
    skein_output_read(&output, &plan, any_bytes(length), nondet_bool() ? any_bytes(length) : NULL,
                      length);
    POSSIBLE(length > UINT32_MAX);
}
