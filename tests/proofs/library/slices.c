/* The split of a text of under 5 GiB into slices that EVP can count in an int. */
#include "tests/proofs/model/message.h"

#include "library/layer/message.c"

NO_STATE;
UNROLL(4);
FAULT("update", "length > INT_MAX", "length > UINT_MAX");

int EVP_CipherUpdate(EVP_CIPHER_CTX *context, uint8_t *out, int *count, const uint8_t *in,
                     int length)
{
    REQUIRE(length >= 0);
    touches(in, (size_t)length);
    if (out)
        touches(out, (size_t)length);
    *count = length;
    return nondet_bool();
}

int main(void)
{
    const size_t length = any_length();
    size_t written = 0;

    ASSUME(length < (size_t)5 << 30);
    use_any_message();
    uint8_t *out = nondet_bool() ? any_bytes(length) : NULL;
    POSSIBLE(update(&message, out, &written, any_bytes(length), length) && length > UINT32_MAX);
}
