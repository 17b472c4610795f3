/* CFB. Within a block, the register holds ciphertext up to `used` and keystream after it. */
#include "impl/modes/chunk.h"
#include "impl/modes/stream.h"

/* Up to the next block boundary. Returns the bytes done. */
static size_t crypt_partial(struct block_key *key, struct stream *stream, bool encrypting,
                            uint8_t *out, const uint8_t *in, size_t length)
{
    const size_t size = block_size(key);
    uint8_t *feedback = stream->iv + stream->used;

    if (stream->used == 0)
        block_encrypt_one(key, stream->iv, stream->iv);
    length = min_size(length, size - stream->used);
    xor_bytes(out, in, feedback, length);
    /* Decryption may have overwritten its ciphertext, which is the plaintext XOR the keystream. */
    if (encrypting)
        copy_block(feedback, out, length);
    else
        xor_bytes(feedback, feedback, out, length);
    stream->used = (stream->used + length) & (size - 1);
    return length;
}

/* The next keystream block is E(this one XOR the plaintext), which is CBC's chain. */
NEVER_INLINE void encrypt_chunk(struct block_key *key, uint8_t *iv, uint8_t *out, const uint8_t *in,
                                size_t length)
{
    const size_t size = block_size(key);
    uint8_t *keystream = STACK_BUFFER(length);

    block_encrypt_one(key, iv, iv);
    memcpy(keystream, iv, size);
    block_chain(key, iv, keystream + size, in, whole_blocks(key, length) - 1);
    xor_bytes(out, in, keystream, length);
    memcpy(iv, out + length - size, size);
}

NEVER_INLINE void decrypt_chunk(struct block_key *key, uint8_t *iv, uint8_t *out, const uint8_t *in,
                                size_t length)
{
    uint8_t *previous = STACK_BUFFER(length);
    delay_by_one_block(previous, iv, in, length, block_size(key));
    block_encrypt(key, out, previous, in, whole_blocks(key, length));
}

static void cfb_crypt(struct block_key *key, struct stream *stream, bool encrypting, uint8_t *out,
                      const uint8_t *in, size_t length)
{
    for (size_t done = 0; done < length;) {
        const size_t chunk = min_size(length - done, CHUNK_BYTES) & ~(block_size(key) - 1);
        if (stream->used > 0 || chunk <= block_size(key)) {
            done += crypt_partial(key, stream, encrypting, out + done, in + done, length - done);
        } else {
            (encrypting ? encrypt_chunk : decrypt_chunk)(key, stream->iv, out + done, in + done,
                                                         chunk);
            done += chunk;
        }
    }
}

void cfb_encrypt(struct block_key *key, struct stream *stream, uint8_t *out, const uint8_t *in,
                 size_t length)
{
    cfb_crypt(key, stream, true, out, in, length);
}

void cfb_decrypt(struct block_key *key, struct stream *stream, uint8_t *out, const uint8_t *in,
                 size_t length)
{
    cfb_crypt(key, stream, false, out, in, length);
}
