/* OCB's state, and stand-ins for the parts of OCB that impl/ocb_offsets.c proves. */
#pragma once

#include "tests/proofs/model/blocks.h"

#include "impl/modes/ocb.h"

static struct ocb ocb;
#define LANE(lane) (ARRAY((lane).offset) | ARRAY((lane).sum))
ARRAYS_OF(ocb, ARRAY(ocb.l) | ARRAY(ocb.l_star) | LANE(ocb.text) | LANE(ocb.aad) |
                   ARRAY(ocb.aad_buffer) | ARRAY(ocb.top) | ARRAY(ocb.stretch) | ARRAY(ocb.guess));

static inline void use_any_ocb(void)
{
    block_bits = nondet_bool() ? 4 : 6;
    ASSUME(ocb.aad_buffered < BLOCK);
}

void instead_of_add_to_sum(struct ocb_lane *lane, const uint8_t *data, size_t length, size_t size)
{
    REQUIRE(size == BLOCK && length <= CHUNK_BYTES && (length & (size - 1)) == 0);
    touches(data, length);
}

void instead_of_add_offsets(struct ocb *ocb, struct ocb_lane *lane, uint8_t *offsets, uint8_t *out,
                            const uint8_t *in, size_t length, bool sums, size_t size)
{
    instead_of_add_to_sum(lane, offsets, length, size);
    transforms(out, in, length);
    lane->blocks = nondet_u64();
}

void instead_of_add_padded(uint8_t *sum, const uint8_t *partial, size_t length)
{
    touches(sum, length + 1);
    touches(partial, length);
}
