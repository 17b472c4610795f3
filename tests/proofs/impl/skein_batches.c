/* The split of Skein's output between two vector kernels, for under 256 blocks. */
#define LOOP_1_OF_wide_share                                                                       \
    CHANGES(spared)                                                                                \
    KEEPS(spared < 2048 && (uint16_t)spared % (uint8_t)wide == 0) SHRINKS(2048 - spared)

#include "tests/proofs/model/lanes.h"

#include "impl/skein/output.c"

NO_STATE;
FAULT("wide_share", "&& spared <= most", "");

void instead_of_threefish_expand(struct threefish_schedule *schedule, uint64_t t0, uint64_t t1)
{
}

static void fill(const struct skein_lanes_kernel *kernel, uint8_t *out, const uint8_t *mask,
                 size_t blocks)
{
    REQUIRE((uint8_t)blocks % (uint8_t)kernel->lanes == 0);
    touches(out, bytes_in(blocks));
    if (mask)
        touches(mask, bytes_in(blocks));
}

static void wide_output(const struct threefish_schedule *schedule, uint64_t first, uint8_t *out,
                        const uint8_t *mask, size_t blocks)
{
    fill(&wide, out, mask, blocks);
}

static void narrow_output(const struct threefish_schedule *schedule, uint64_t first, uint8_t *out,
                          const uint8_t *mask, size_t blocks)
{
    fill(&narrow, out, mask, blocks);
}

int main(void)
{
    static struct skein_output output;

    use_any_skein();
    use_any_lanes();
    wide.output = wide_output;
    narrow.output = narrow_output;
    const size_t blocks = nondet_size() & 255, length = bytes_in(blocks);
    ASSUME(plan.lanes && blocks >= (plan.fewer_lanes ? narrow.lanes : wide.lanes));
    const size_t done = read_batches(&output, &plan, any_bytes(length),
                                     nondet_bool() ? any_bytes(length) : NULL, blocks);
    REQUIRE(done > 0 && done <= length);
    POSSIBLE(done < length);
}
