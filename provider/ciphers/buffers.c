#include "provider/ciphers/buffers.h"

int check_room(const struct cipher *cipher, const struct transfer *transfer, size_t length)
{
    if (length > 0 && (!transfer->out || transfer->room < length))
        return FAIL(cipher->provider, OUTPUT_TOO_SMALL,
                    "pass an output buffer with room for %zu bytes", length);
    return 1;
}

int check_input(const struct cipher *cipher, const struct transfer *transfer)
{
    if (!transfer->in && transfer->length > 0)
        return FAIL(cipher->provider, WRONG_INPUT_LENGTH,
                    "the input is NULL, but its length is %zu", transfer->length);
    return 1;
}

static int check_lagging(const struct cipher *cipher, const struct transfer *transfer,
                         size_t produced, size_t lag)
{
    const uintptr_t in = (uintptr_t)transfer->in, out = (uintptr_t)transfer->out;

    if (!check_input(cipher, transfer) || !check_room(cipher, transfer, produced))
        return 0;
    if (produced > 0 && transfer->length > 0 && out != in && out + lag != in &&
        (in - out < produced || out - in < transfer->length))
        return FAIL(cipher->provider, OVERLAPPING_BUFFERS,
                    "pass the same buffer for input and output, or separate ones");
    return 1;
}

int check_buffers(const struct cipher *cipher, const struct transfer *transfer)
{
    return check_lagging(cipher, transfer, transfer->length, 0);
}

int process_gathered(struct cipher *cipher, struct pending *pending,
                     const struct transfer *transfer, size_t kept, whole_blocks_function *process)
{
    const size_t lag = pending->length, produced = lag + transfer->length - kept;

    if (!check_lagging(cipher, transfer, produced, lag))
        return 0;
    if (produced == 0) {
        if (transfer->length > 0)
            memcpy(pending->bytes + lag, transfer->in, transfer->length);
        pending->length = kept;
        return 1;
    }

    uint8_t before[sizeof pending->bytes];
    memcpy(before, pending->bytes, sizeof before);
    if (kept > 0)
        memcpy(pending->bytes, transfer->in + transfer->length - kept, kept);
    pending->length = kept;
    /* Joining the two in the output costs a copy, but keeps the batches whole. */
    if (lag > 0) {
        if (produced > lag)
            memmove(transfer->out + lag, transfer->in, produced - lag);
        memcpy(transfer->out, before, lag);
    }
    wipe(before, sizeof before);
    process(cipher, transfer->out, lag > 0 ? transfer->out : transfer->in, produced);
    *transfer->written = produced;
    return 1;
}
