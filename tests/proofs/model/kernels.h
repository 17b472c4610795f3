/* Stands in for a block cipher's kernels, with what impl/block_cipher.h says of them. */
#pragma once

#include "tests/proofs/model/sizes.h"

static struct block_kernel chosen;
/* This is the last result of in_whole_batches, and so a multiple of the chosen kernel's batch. */
static size_t batched;

/* A loop that chooses kernels has these in its CHANGES. */
#define CHOICE chosen, batched

static inline size_t bytes_in_batches(size_t blocks)
{
    REQUIRE(blocks > 0 && (chosen.batch == 1 || blocks == chosen.batch || blocks == batched));
    return bytes_in(blocks);
}

static void kernel_crypt(const void *schedule, uint8_t *out, const uint8_t *in, const uint8_t *mask,
                         size_t blocks)
{
    const size_t length = bytes_in_batches(blocks);
    transforms(out, in, length);
    if (mask)
        touches(mask, length);
}

static void kernel_ctr(const void *schedule, const uint8_t *counter, uint8_t *out,
                       const uint8_t *in, size_t blocks)
{
    const size_t length = bytes_in_batches(blocks);
    touches(counter, BLOCK);
    touches(out, length);
    if (in)
        touches(in, length);
}

static void kernel_xts(const void *schedule, bool encrypting, uint8_t *tweak, uint8_t *out,
                       const uint8_t *in, size_t blocks)
{
    touches(tweak, BLOCK);
    transforms(out, in, bytes_in_batches(blocks));
}

/* Each call may choose a kernel of any width, with or without its own loops. */
const struct block_kernel *instead_of_block_choose(struct block_key *key, size_t blocks)
{
    chosen.batch = nondet_size() & UINT8_MAX;
    ASSUME(chosen.batch > 0 && chosen.batch <= MAX_BATCH);
    ASSUME(chosen.batch << block_bits <= MAX_BATCH_BYTES);
    chosen.encrypt = chosen.decrypt = kernel_crypt;
    chosen.ctr = nondet_bool() ? kernel_ctr : NULL;
    chosen.xts = nondet_bool() ? kernel_xts : NULL;
    batched = 0;
    return &chosen;
}

/* A division would keep the solver for minutes, so this gives anything that a division could. */
size_t instead_of_in_whole_batches(const struct block_kernel *kernel, size_t blocks)
{
    batched = any_length();
    REQUIRE(blocks < TOO_LONG);
    ASSUME(batched <= blocks && (batched == 0) == (blocks < chosen.batch));
    return batched;
}
