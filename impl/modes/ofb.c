/* OFB. The register is the current block of keystream. */
#include "impl/modes/chunk.h"
#include "impl/modes/stream.h"

void ofb_crypt(struct block_key *key, struct stream *stream, uint8_t *out, const uint8_t *in,
               size_t length)
{
    const size_t size = block_size(key);
    size_t done = stream->used > 0 ? min_size(length, size - stream->used) : 0;

    xor_bytes(out, in, stream->iv + stream->used, done);
    stream->used = (stream->used + length) & (size - 1);
    while (length - done > size) {
        const size_t chunk = min_size(length - done, CHUNK_BYTES);
        const size_t blocks = whole_blocks(key, chunk + size - 1);
        uint8_t *keystream = STACK_BUFFER(blocks * size);
        /* The keystream is the CBC encryption of zeros. */
        static const uint8_t zeros[CHUNK_BYTES];
        block_chain(key, stream->iv, keystream, zeros, blocks);
        xor_bytes(out + done, in + done, keystream, chunk);
        done += chunk;
    }
    if (done < length) {
        block_encrypt_one(key, stream->iv, stream->iv);
        xor_bytes(out + done, in + done, stream->iv, length - done);
    }
}
