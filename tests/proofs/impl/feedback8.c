/* CFB8 and OFB8. */
#define LOOP_1_OF_crypt_serially CHANGES(i, ALL_OF(out)) KEEPS(i <= length) SHRINKS(length - i)
#define LOOP_2_OF_crypt_serially CHANGES(at, incoming) KEEPS(at <= size && at % 8 == 0) SHRINKS(at)
#define LOOP_1_OF_cfb8_decrypt                                                                     \
    CHANGES(done, ALL_OF(out)) KEEPS(done < 2 * TOO_LONG) SHRINKS(2 * TOO_LONG - done)
#define LOOP_2_OF_cfb8_decrypt CHANGES(i) KEEPS(i <= count) SHRINKS(count - i)
#define LOOP_3_OF_cfb8_decrypt CHANGES(i, ALL_OF(out)) KEEPS(i <= count) SHRINKS(count - i)

#include "tests/proofs/model/blocks.h"
#include "tests/proofs/model/states.h"

#include "impl/modes/feedback8.c"

static struct stream stream;
ARRAYS_OF(stream, ARRAY(stream.iv));
FAULT("cfb8_decrypt", "CHUNK_BYTES / 8", "CHUNK_BYTES / 32");

int main(void)
{
    const size_t length = any_length();

    use_any_block_size();
    if (nondet_bool())
        cfb8_encrypt(NULL, &stream, any_bytes(length), any_bytes(length), length);
    else if (nondet_bool())
        ofb8_crypt(NULL, &stream, any_bytes(length), any_bytes(length), length);
    else
        cfb8_decrypt(NULL, &stream, any_bytes(length), any_bytes(length), length);
    REQUIRE(STREAM_IS_SOUND(stream));
    POSSIBLE(length > UINT32_MAX);
}
