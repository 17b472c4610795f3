/* OFB. */
#define LOOP_1_OF_ofb_crypt CHANGES(done) KEEPS(done <= length) SHRINKS(length - done)

#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/states.h"

#include "impl/modes/ofb.c"

static struct stream stream;
ARRAYS_OF(stream, ARRAY(stream.iv));
FAULT("ofb_crypt", "chunk + size - 1", "chunk");

int main(void)
{
    const size_t length = any_length();
    const uint8_t *in = any_bytes(length);

    use_any_block_size();
    ASSUME(STREAM_IS_SOUND(stream));
    ofb_crypt(NULL, &stream, same_or_other(in, length), in, length);
    REQUIRE(STREAM_IS_SOUND(stream));
    POSSIBLE(length > UINT32_MAX);
}
