#include "command/sealed/format/layout.h"

size_t chunk_count(struct chunks chunks)
{
    return chunks.length == 0 ? 1 : (chunks.length - 1) / chunks.size + 1;
}

struct chunk chunk_at(struct chunks chunks, size_t index)
{
    const size_t start = index * chunks.size, rest = chunks.length - start;

    return (struct chunk){
        .data = chunks.data + start,
        .length = rest < chunks.size ? rest : chunks.size,
        .number = chunks.first + index,
        .is_last = chunks.has_last && rest <= chunks.size,
    };
}

uint64_t text_bytes_in(uint64_t sealed_bytes)
{
    const uint64_t rest = sealed_bytes % CHUNK_BYTES;
    return sealed_bytes / CHUNK_BYTES * TEXT_BYTES + (rest > TAG_BYTES ? rest - TAG_BYTES : 0);
}

uint64_t bytes_of_chunks(uint64_t count)
{
    return count <= INT64_MAX / CHUNK_BYTES ? count * CHUNK_BYTES : INT64_MAX;
}

uint64_t chunk_offset(uint64_t number)
{
    return HEADER_BYTES + bytes_of_chunks(number);
}

struct range range_of(struct chunk chunk)
{
    const uint64_t start = chunk.number * TEXT_BYTES;
    return (struct range){start, start + text_bytes_in(chunk.length)};
}

struct range range_from(uint64_t start, uint64_t length)
{
    return (struct range){start, length == OPEN_END ? OPEN_END : start + length};
}

struct range range_common(struct range a, struct range b)
{
    const uint64_t start = a.start > b.start ? a.start : b.start,
                   end = a.end < b.end ? a.end : b.end;
    return (struct range){start, end > start ? end : start};
}

uint64_t range_reach(struct range range)
{
    return range.end == OPEN_END ? range.start : range.end;
}

/* The chunk that holds the byte before an offset, or the first chunk if there is no such byte. */
static uint64_t chunk_before(uint64_t offset)
{
    return offset > 0 ? (offset - 1) / TEXT_BYTES : 0;
}

struct range range_chunks(struct range range, uint64_t text_size)
{
    const bool may_be_empty = range.start == range.end || range.start == text_size ||
                              (range.end == OPEN_END && text_size == OPEN_END);

    return (struct range){
        may_be_empty ? chunk_before(range.start) : range.start / TEXT_BYTES,
        range.end == OPEN_END ? OPEN_END : chunk_before(range.end) + 1,
    };
}
