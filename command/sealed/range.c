#include "command/sealed/range.h"

/* The last chunk must show that the text reaches a range which may be empty. */
static uint64_t first_chunk(struct range range, uint64_t text_size)
{
    const bool may_be_empty = range.start == range.end || range.start == text_size ||
                              (range.end == UNKNOWN_SIZE && text_size == UNKNOWN_SIZE);
    return (range.start - (may_be_empty && range.start > 0)) / TEXT_BYTES;
}

static uint64_t bytes_of_chunks(uint64_t count)
{
    return count < INT64_MAX / CHUNK_BYTES ? count * CHUNK_BYTES : INT64_MAX;
}

uint64_t range_approach(struct range range, struct input *input)
{
    const uint64_t text_size =
        input->expected == UNKNOWN_SIZE ? UNKNOWN_SIZE : text_bytes_in(input->expected);
    const uint64_t first = first_chunk(range, text_size);

    if ((range.end == UNKNOWN_SIZE || input->salvage_unit ? range.start : range.end) > text_size)
        input->error = INPUT_TOO_SHORT;
    input_check(input);
    input_skip(input, bytes_of_chunks(first));
    if (range.end != UNKNOWN_SIZE) {
        const uint64_t last = range.end > 0 ? (range.end - 1) / TEXT_BYTES : 0;
        input_stop_after(input, bytes_of_chunks(last - first + 1));
    }
    return bytes_of_chunks(first);
}

struct range range_of(struct chunk chunk)
{
    const uint64_t start = chunk.number * TEXT_BYTES;
    return (struct range){start, start + text_bytes_in(chunk.length)};
}

struct range range_common(struct range a, struct range b)
{
    const uint64_t start = a.start > b.start ? a.start : b.start,
                   end = a.end < b.end ? a.end : b.end;
    return (struct range){start, end > start ? end : start};
}

bool range_overshoots(struct range range, struct chunk chunk)
{
    return chunk.is_last &&
           (range.end == UNKNOWN_SIZE ? range.start : range.end) > range_of(chunk).end;
}

bool range_is_hurt(struct range range, struct chunk chunk, enum verdict verdict)
{
    if (verdict == DAMAGED)
        return chunk.is_last || range_of(chunk).end > range.start;
    return verdict != SOUND && range.end > range_of(chunk).end;
}
