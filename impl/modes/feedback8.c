/* CFB8 and OFB8, which spend a whole block on each byte and shift it into the register. */
#include "impl/modes/chunk.h"
#include "impl/modes/stream.h"

static void crypt_serially(struct block_key *key, struct stream *stream, bool feeds_ciphertext,
                           uint8_t *out, const uint8_t *in, size_t length)
{
    const size_t size = block_size(key);
    uint8_t keystream[MAX_BLOCK_BYTES];

    for (size_t i = 0; i < length; i++) {
        block_encrypt_one(key, keystream, stream->iv);
        out[i] = in[i] ^ keystream[0];
        /* Whole words, because a load that spans several recent stores has to wait for them. */
        uint64_t incoming = feeds_ciphertext ? out[i] : keystream[0];
        for (size_t at = size; at > 0; at -= 8) {
            const uint64_t word = load_le64(stream->iv + at - 8);
            store_le64(stream->iv + at - 8, word >> 8 | incoming << 56);
            incoming = word;
        }
    }
    stream->used = (stream->used + length) & (size - 1);
}

void cfb8_encrypt(struct block_key *key, struct stream *stream, uint8_t *out, const uint8_t *in,
                  size_t length)
{
    crypt_serially(key, stream, true, out, in, length);
}

void ofb8_crypt(struct block_key *key, struct stream *stream, uint8_t *out, const uint8_t *in,
                size_t length)
{
    crypt_serially(key, stream, false, out, in, length);
}

/* Every register value is a window on the ciphertext, so decryption runs in parallel. */
void cfb8_decrypt(struct block_key *key, struct stream *stream, uint8_t *out, const uint8_t *in,
                  size_t length)
{
    const size_t size = block_size(key), most = whole_blocks(key, CHUNK_BYTES);
    uint8_t history[MAX_BLOCK_BYTES + CHUNK_BYTES / 8];
    uint8_t *windows = STACK_BUFFER(min_size(length, most) * size);

    for (size_t done = 0; done < length; done += most) {
        const size_t count = min_size(length - done, most);
        memcpy(history, stream->iv, size);
        memcpy(history + size, in + done, count);
        memcpy(stream->iv, history + count, size);
        for (size_t i = 0; i < count; i++)
            memcpy(windows + i * size, history + i, size);
        block_encrypt(key, windows, windows, NULL, count);
        for (size_t i = 0; i < count; i++)
            out[done + i] = history[size + i] ^ windows[i * size];
    }
    stream->used = (stream->used + length) & (size - 1);
}
