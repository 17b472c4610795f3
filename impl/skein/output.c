#include "impl/skein/output.h"

enum {
    NUMBER_BYTES = 8
};

static uint64_t output_flags(void)
{
    return ubi_flags(UBI_OUTPUT, 0) | UBI_FIRST | UBI_FINAL;
}

static void load_block(struct skein_output *output, const struct skein_plan *plan)
{
    struct skein_chain chain = output->chain;
    uint64_t tweak[2] = {0, output_flags()};

    memset(output->block, 0, plan->size);
    store_le64(output->block, output->position / plan->size);
    skein_compress(plan, chain.words, tweak, output->block, 1, NUMBER_BYTES);
    skein_chain_to_bytes(output->block, &chain, plan->size);
    wipe(&chain, plan->size);
}

NEVER_INLINE void read_batches(const struct skein_output *output, const struct skein_plan *plan,
                               const struct skein_lanes_kernel *kernel, uint8_t *out,
                               const uint8_t *mask, size_t blocks)
{
    struct threefish_schedule schedule;
    schedule.words = plan->size / 8;
    memcpy(schedule.key, output->chain.words, plan->size);
    threefish_expand(&schedule, NUMBER_BYTES, output_flags());
    kernel->output(&schedule, output->position / plan->size, out, mask, blocks);
    wipe_stack(kernel->output_stack);
    wipe(&schedule, sizeof schedule);
}

/* Reads as much as one step can, and returns how much that was. */
static size_t read_some(struct skein_output *output, const struct skein_plan *plan, uint8_t *out,
                        const uint8_t *mask, size_t length)
{
    const size_t size = plan->size, inside = output->position & (size - 1);
    const struct skein_lanes_kernel *kernel =
        plan->lanes && length >= plan->lanes->lanes * size ? plan->lanes : plan->fewer_lanes;

    if (inside == 0 && kernel && length >= kernel->lanes * size) {
        length -= length % (kernel->lanes * size);
        read_batches(output, plan, kernel, out, mask, length / size);
        return length;
    }
    if (inside == 0)
        load_block(output, plan);
    length = min_size(length, size - inside);
    if (mask)
        xor_bytes(out, mask, output->block + inside, length);
    else
        memcpy(out, output->block + inside, length);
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
    if (position % plan->size != 0)
        load_block(output, plan);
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
