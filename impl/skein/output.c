#include "impl/skein/output.h"

enum {
    NUMBER_BYTES = 8
};

static uint64_t output_flags(void)
{
    return ubi_flags(UBI_OUTPUT, 0) | UBI_FIRST | UBI_FINAL;
}

/* Leaves the serial kernel's stack for the caller to wipe. */
ALWAYS_INLINE void compute_block(struct skein_output *output, const struct skein_plan *plan,
                                 uint64_t number)
{
    struct skein_chain chain = output->chain;
    uint64_t tweak[2] = {0, output_flags()};

    memset(output->block, 0, plan->size);
    store_le64(output->block, number);
    plan->serial->compress(chain.words, tweak, output->block, 1, NUMBER_BYTES);
    skein_chain_to_bytes(output->block, &chain, plan->size);
    wipe(&chain, plan->size);
}

ALWAYS_INLINE void give(uint8_t *out, const uint8_t *mask, const uint8_t *bytes, size_t length)
{
    if (mask)
        xor_bytes(out, mask, bytes, length);
    else
        memcpy(out, bytes, length);
}

/* From a block boundary, with one wipe of the stack for all blocks. */
static void read_serially(struct skein_output *output, const struct skein_plan *plan, uint8_t *out,
                          const uint8_t *mask, size_t length)
{
    uint64_t number = output->position / plan->size;

    for (size_t at = 0; at < length; at += plan->size) {
        compute_block(output, plan, number++);
        give(out + at, mask ? mask + at : NULL, output->block, min_size(length - at, plan->size));
    }
    skein_wipe_serial(plan);
}

/*
 * How many of `count` blocks `plan->lanes` should take, in whole batches. It spares a few
 * batches if what is left then fills the narrower kernel's: 16 is four fours, not three fives and
 * one.
 */
static size_t wide_share(const struct skein_plan *plan, size_t count)
{
    const size_t wide = plan->lanes->lanes, most = count - count % wide;
    const size_t narrow = plan->fewer_lanes ? plan->fewer_lanes->lanes : 1;

    for (size_t spared = 0; spared < narrow * wide && spared <= most; spared += wide)
        if ((count - most + spared) % narrow == 0)
            return most - spared;
    return most;
}

/* Reads as many of the blocks as fill whole batches, at least one, and returns their length. */
NEVER_INLINE size_t read_batches(const struct skein_output *output, const struct skein_plan *plan,
                                 uint8_t *out, const uint8_t *mask, size_t blocks)
{
    const size_t size = plan->size, wide = wide_share(plan, blocks), at = wide * size;
    const size_t left = blocks - wide;
    const size_t narrow = plan->fewer_lanes ? left - left % plan->fewer_lanes->lanes : 0;
    const uint64_t first = output->position / size;
    struct threefish_schedule schedule;

    schedule.words = size / 8;
    memcpy(schedule.key, output->chain.words, size);
    threefish_expand(&schedule, NUMBER_BYTES, output_flags());
    if (wide > 0)
        plan->lanes->output(&schedule, first, out, mask, wide);
    if (narrow > 0)
        plan->fewer_lanes->output(&schedule, first + wide, out + at, mask ? mask + at : NULL,
                                  narrow);
    wipe_stack(plan->lanes->output_stack);
    wipe(&schedule, sizeof schedule);
    return (wide + narrow) * size;
}

/* Reads as much as one step can, and returns how much that was. */
static size_t read_some(struct skein_output *output, const struct skein_plan *plan, uint8_t *out,
                        const uint8_t *mask, size_t length)
{
    const size_t size = plan->size, inside = output->position & (size - 1);
    const struct skein_lanes_kernel *narrowest =
        plan->fewer_lanes ? plan->fewer_lanes : plan->lanes;

    if (inside > 0) {
        length = min_size(length, size - inside);
        give(out, mask, output->block + inside, length);
    } else if (narrowest && length >= narrowest->lanes * size) {
        length = read_batches(output, plan, out, mask, length / size);
    } else {
        read_serially(output, plan, out, mask, length);
    }
    return length;
}

void skein_output_start(struct skein_output *output, const struct skein_chain *chain)
{
    output->chain = *chain;
    output->position = 0;
}

void skein_output_seek(struct skein_output *output, const struct skein_plan *plan,
                       uint64_t position)
{
    output->position = position;
    if (position % plan->size != 0) {
        compute_block(output, plan, position / plan->size);
        skein_wipe_serial(plan);
    }
}

void skein_output_read(struct skein_output *output, const struct skein_plan *plan, uint8_t *out,
                       const uint8_t *mask, size_t length)
{
    for (size_t done = 0; done < length;) {
        const size_t count =
            read_some(output, plan, out + done, mask ? mask + done : NULL, length - done);
        output->position += count;
        done += count;
    }
}
