#include "command/sealed/range.h"

uint64_t range_approach(struct range range, struct input *input)
{
    const uint64_t text_size =
        input->expected == UNKNOWN_SIZE ? OPEN_END : text_bytes_in(input->expected);
    const struct range needed = range_chunks(range, text_size);

    if ((input->salvage_unit ? range.start : range_reach(range)) > text_size)
        input->error = INPUT_TOO_SHORT;
    input_check(input);
    input_skip(input, bytes_of_chunks(needed.start));
    if (needed.end != OPEN_END)
        input_stop_after(input, bytes_of_chunks(needed.end - needed.start));
    return bytes_of_chunks(needed.start);
}

bool range_overshoots(struct range range, struct chunk chunk)
{
    return chunk.is_last && range_reach(range) > range_of(chunk).end;
}
