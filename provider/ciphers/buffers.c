#include "provider/ciphers/buffers.h"

int check_room(const struct cipher *cipher, const struct buffers *buffers, size_t length)
{
    if (length > 0 && (!buffers->out || buffers->room < length))
        return FAIL(cipher->provider, OUTPUT_TOO_SMALL,
                    "pass an output buffer with room for %zu bytes", length);
    return 1;
}

int check_input(const struct cipher *cipher, const struct buffers *buffers)
{
    if (!buffers->in && buffers->length > 0)
        return FAIL(cipher->provider, WRONG_INPUT_LENGTH,
                    "the input is NULL, but its length is %zu", buffers->length);
    return 1;
}

static int check_lagging(const struct cipher *cipher, const struct buffers *buffers,
                         size_t produced, size_t lag)
{
    const uintptr_t in = (uintptr_t)buffers->in, out = (uintptr_t)buffers->out;

    if (!check_input(cipher, buffers) || !check_room(cipher, buffers, produced))
        return 0;
    if (produced > 0 && buffers->length > 0 && out != in && out + lag != in &&
        (in - out < produced || out - in < buffers->length))
        return FAIL(cipher->provider, OVERLAPPING_BUFFERS,
                    "pass the same buffer for input and output, or separate ones");
    return 1;
}

int check_buffers(const struct cipher *cipher, const struct buffers *buffers)
{
    return check_lagging(cipher, buffers, buffers->length, 0);
}

int process_gathered(struct cipher *cipher, struct pending *pending, const struct buffers *buffers,
                     size_t kept, whole_blocks_function *process)
{
    const size_t lag = pending->length, produced = lag + buffers->length - kept;

    if (!check_lagging(cipher, buffers, produced, lag))
        return 0;
    if (produced == 0) {
        if (buffers->length > 0)
            memcpy(pending->bytes + lag, buffers->in, buffers->length);
        pending->length = kept;
        return 1;
    }

    uint8_t before[sizeof pending->bytes];
    memcpy(before, pending->bytes, sizeof before);
    if (kept > 0)
        memcpy(pending->bytes, buffers->in + buffers->length - kept, kept);
    pending->length = kept;
    /* Joining the two in the output costs a copy, but keeps the batches whole. */
    if (lag > 0) {
        if (produced > lag)
            memmove(buffers->out + lag, buffers->in, produced - lag);
        memcpy(buffers->out, before, lag);
    }
    wipe(before, sizeof before);
    process(cipher, buffers->out, lag > 0 ? buffers->out : buffers->in, produced);
    *buffers->written = produced;
    return 1;
}
