/* Stands in for a key's block size, so that no proof needs a key. */
#pragma once

#include "tests/proofs/model/memory.h"

#include "impl/block_cipher.h"

/* A harness sets this first. */
static unsigned block_bits;
#define BLOCK ((size_t)1 << block_bits)

/* The sizes go from TWINE's 8 bytes to Threefish's 128. */
static inline void use_any_block_size(void)
{
    block_bits = nondet_size() & 7;
    ASSUME(block_bits >= 3);
}

static inline void use_16_byte_blocks(void)
{
    block_bits = 4;
}

size_t instead_of_block_size(const struct block_key *key)
{
    return BLOCK;
}

size_t instead_of_whole_blocks(const struct block_key *key, size_t length)
{
    return length >> block_bits;
}

void instead_of_block_note_stack(struct block_key *key, enum stack_class stack)
{
}

static inline size_t bytes_in(size_t blocks)
{
    REQUIRE(blocks < TOO_LONG);
    return blocks << block_bits;
}
