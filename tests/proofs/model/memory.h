/*
 * Stands in for the calls that move bytes. These check their ranges and move nothing, so that no
 * length needs a bound. A value that is loaded through them is arbitrary.
 */
#pragma once

#include "tests/proofs/model/proof.h"

#define __builtin_alloca_with_align(length, alignment) stack_buffer(length)

static inline void *stack_buffer(size_t length);

#include "impl/modes/chunk.h"
#include "impl/stack.h"

/*
 * CBMC checks only the bounds of whole objects. So a harness lists the arrays in its state, and a
 * range in the state must lie within one of those: then it cannot reach a count or a pointer.
 */
static bool stays_in_an_array(const void *start, uint16_t length);

#define ARRAYS_OF(state, arrays)                                                                   \
    static bool stays_in_an_array(const void *start, uint16_t length)                              \
    {                                                                                              \
        const uint16_t first = (uint16_t)OFFSET(start), end = first + length;                      \
        return !SAME_OBJECT(start, &(state)) || (arrays);                                          \
    }                                                                                              \
    _Static_assert(sizeof(state) <= UINT16_MAX, "an offset fits in 16 bits")

#define ARRAY(member) ((first >= OFFSET(&(member))) & (end <= OFFSET(&(member)) + sizeof(member)))

#define NO_STATE                                                                                   \
    static char no_state;                                                                          \
    ARRAYS_OF(no_state, false)

/* Something reads or writes this range. */
static inline void touches(const void *start, size_t length)
{
    REQUIRE(length == 0 || FITS(start, length));
    REQUIRE(length == 0 || stays_in_an_array(start, (uint16_t)length));
}

static inline void transforms(void *out, const void *in, size_t length)
{
    touches(in, length);
    touches(out, length);
}

void *instead_of_memmove(void *out, const void *in, size_t length)
{
    REQUIRE(out && in);
    transforms(out, in, length);
    return out;
}

void *instead_of_memcpy(void *out, const void *in, size_t length)
{
    REQUIRE(!SAME_OBJECT(out, in) || OFFSET(out) + length <= OFFSET(in) ||
            OFFSET(in) + length <= OFFSET(out));
    return instead_of_memmove(out, in, length);
}

void *instead_of_memset(void *out, int value, size_t length)
{
    REQUIRE(out != NULL);
    touches(out, length);
    return out;
}

int instead_of_memcmp(const void *a, const void *b, size_t length)
{
    touches(a, length);
    touches(b, length);
    return (int)nondet_size();
}

void instead_of_wipe_stack(size_t depth)
{
}

static inline void *stack_buffer(size_t length)
{
    REQUIRE(length <= CHUNK_BYTES + 2 * MAX_BLOCK_BYTES);
    return any_bytes(length & (2 * CHUNK_BYTES - 1));
}

/* impl/bytes.c proves the rest of this file. */

void instead_of_copy_block(uint8_t *out, const uint8_t *in, size_t size)
{
    instead_of_memcpy(out, in, size);
}

void instead_of_xor_bytes(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t length)
{
    transforms(out, a, length);
    touches(b, length);
}

bool instead_of_secrets_equal(const uint8_t *a, const uint8_t *b, size_t length)
{
    return instead_of_memcmp(a, b, length) == 0;
}

void instead_of_double_block(uint8_t *out, const uint8_t *in, size_t size)
{
    REQUIRE(size >= 8 && size % 8 == 0);
    transforms(out, in, size);
}

void instead_of_delay_by_one_block(uint8_t *previous, uint8_t *iv, const uint8_t *in, size_t length,
                                   size_t size)
{
    REQUIRE(length >= size && length <= CHUNK_BYTES && (length & (size - 1)) == 0);
    transforms(previous, in, length);
    touches(iv, size);
}
