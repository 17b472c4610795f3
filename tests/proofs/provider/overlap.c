/* Buffers that overlap in any way: a mode gets its blocks in place or apart, or the call fails. */
#include "tests/proofs/model/cipher.h"

static struct pending pending;
ARRAYS_OF(pending, ARRAY(pending.bytes));
FAULT("check_lagging", "|| out - in < buffers->length", "");

static void process(struct cipher *cipher, uint8_t *out, const uint8_t *in, size_t length)
{
    REQUIRE(out == in || OFFSET(out) + length <= OFFSET(in) || OFFSET(in) + length <= OFFSET(out));
}

int main(void)
{
    static struct cipher cipher;
    uint8_t *memory = any_bytes(2 * TOO_LONG);
    const struct buffers both = {memory + any_length(), &written, any_length(),
                                 memory + any_length(), any_length()};

    pending.length = any_up_to(15);
    const size_t lag = pending.length;
    if (nondet_bool() && check_buffers(&cipher, &both))
        process(&cipher, both.out, both.in, both.length);
    else
        POSSIBLE(process_gathered(&cipher, &pending, &both, (lag + both.length) & 15, process) &&
                 written > 0 && lag > 0 && both.out + lag == both.in);
}
