/* Stands in for Skein's serial kernel, with what impl/skein/kernel.h says of it. */
#pragma once

#include "tests/proofs/model/sizes.h"

#include "impl/skein/ubi.h"

static struct skein_plan plan;

static void kernel_compress(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks, size_t count,
                            size_t step)
{
    REQUIRE(count > 0);
    touches(chain, BLOCK);
    touches(blocks, bytes_in(count));
}

static inline void use_any_skein(void)
{
    static struct skein_serial_kernel serial;

    block_bits = nondet_size() & 7;
    ASSUME(block_bits >= 5);
    serial.compress = kernel_compress;
    plan = (struct skein_plan){.size = BLOCK, .serial = &serial};
}

/* impl/ubi.c proves these two. */

void instead_of_skein_chain_to_bytes(uint8_t *out, const struct skein_chain *chain, size_t size)
{
    REQUIRE(size == BLOCK);
    touches(out, size);
}

void instead_of_skein_chain_from_bytes(struct skein_chain *chain, const uint8_t *in, size_t size)
{
    REQUIRE(size == BLOCK);
    touches(in, size);
}
