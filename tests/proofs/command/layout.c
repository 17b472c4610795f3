/* The file format's offsets and ranges, for a file of up to 2^63 - 1 bytes. No sum may wrap. */
#include "tests/proofs/model/proof.h"

#pragma CPROVER check push
#pragma CPROVER check enable "unsigned-overflow"
#include "command/sealed/format/layout.c"
#pragma CPROVER check pop

FAULT("bytes_of_chunks", "count <= INT64_MAX / CHUNK_BYTES", "count <= INT64_MAX / TEXT_BYTES");
FAULT("chunk_before", "offset > 0 ?", "1 ?");

static uint64_t any_size(void)
{
    return nondet_u64() & INT64_MAX;
}

static uint64_t any_size_or_open(void)
{
    return nondet_bool() ? any_size() : OPEN_END;
}

static struct chunk any_chunk(size_t size)
{
    const size_t length = nondet_size() & ((1 << 24) - 1);
    const struct chunks row = {any_bytes(length), length, size, any_size() >> 16, nondet_bool()};
    const size_t index = nondet_size() & 511;

    ASSUME(index < chunk_count(row));
    const struct chunk chunk = chunk_at(row, index);
    REQUIRE(chunk.length <= size && (chunk.length > 0 || length == 0));
    REQUIRE(FITS(chunk.data, chunk.length));
    return chunk;
}

int main(void)
{
    const uint64_t any = nondet_u64();
    REQUIRE(bytes_of_chunks(any) <= INT64_MAX && chunk_offset(any) >= HEADER_BYTES);
    REQUIRE(text_bytes_in(any) <= any);

    const struct range wanted = range_from(any_size(), any_size_or_open());
    const struct range numbers = range_chunks(wanted, any_size_or_open());
    REQUIRE(wanted.start <= range_reach(wanted) && numbers.start < numbers.end);

    any_chunk(TEXT_BYTES);
    const struct range held = range_of(any_chunk(CHUNK_BYTES)), both = range_common(wanted, held);
    REQUIRE(held.start <= held.end && held.end - held.start <= TEXT_BYTES);
    REQUIRE(both.start == both.end ||
            (held.start <= both.start && both.start < both.end && both.end <= held.end));
    POSSIBLE(both.start < both.end && both.end > INT64_MAX / 2);
}
