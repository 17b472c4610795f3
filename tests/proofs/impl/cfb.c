/* CFB, in both directions. */
#define LOOP_1_OF_cfb_crypt                                                                        \
    CHANGES(done, stream->used)                                                                    \
    KEEPS(done <= length && STREAM_IS_SOUND(*stream)) SHRINKS(length - done)

#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/states.h"

#include "impl/modes/cfb.c"

static struct stream stream;
ARRAYS_OF(stream, ARRAY(stream.iv));
FAULT("crypt_partial", "size - stream->used", "size");

int main(void)
{
    const size_t length = any_length();
    const uint8_t *in = any_bytes(length);

    use_any_block_size();
    ASSUME(STREAM_IS_SOUND(stream));
    if (nondet_bool())
        cfb_encrypt(NULL, &stream, same_or_other(in, length), in, length);
    else
        cfb_decrypt(NULL, &stream, same_or_other(in, length), in, length);
    REQUIRE(STREAM_IS_SOUND(stream));
    POSSIBLE(length > UINT32_MAX);
}
