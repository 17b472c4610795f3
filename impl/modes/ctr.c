#include "impl/modes/chunk.h"
#include "impl/modes/stream.h"

/* `out` may equal `counter`. */
ALWAYS_INLINE void add_to_counter(uint8_t *out, const uint8_t *counter, size_t size,
                                  uint64_t amount)
{
    for (size_t at = size; at > 0; at -= 8) {
        const uint64_t before = load_be64(counter + at - 8), after = before + opaque64(amount);
        store_be64(out + at - 8, after);
        amount = (before & ~after) >> 63;
    }
}

ALWAYS_INLINE void step_counter(uint8_t *out, const uint8_t *counter, size_t size, uint64_t amount,
                                bool only_32_bits)
{
    if (only_32_bits) {
        const uint64_t last = load_be64(counter + 8);
        store_le64(out, load_le64(counter));
        store_be64(out + 8, (last & 0xffffffff00000000) | (uint32_t)(last + opaque64(amount)));
    } else {
        add_to_counter(out, counter, size, amount);
    }
}

/* Writes successive counters, and advances `counter` past them. */
ALWAYS_INLINE void write_counters(uint8_t *restrict out, uint8_t *restrict counter, size_t size,
                                  size_t blocks, bool only_32_bits)
{
    for (size_t i = 0; i < blocks; i++)
        step_counter(out + i * size, counter, size, i, only_32_bits);
    step_counter(counter, counter, size, blocks, only_32_bits);
}

/* Up to a block, from a block boundary. It needs no buffer, which is most of what short calls cost.
 */
ALWAYS_INLINE void crypt_last_block(struct block_key *key, struct stream *stream, uint8_t *out,
                                    const uint8_t *in, size_t length, bool only_32_bits)
{
    const size_t size = block_size(key);

    block_encrypt_one(key, stream->keystream, stream->iv);
    step_counter(stream->iv, stream->iv, size, 1, only_32_bits);
    xor_bytes(out, in, stream->keystream, length);
    stream->used = length & (size - 1);
}

/* Up to a chunk, from a block boundary. */
NEVER_INLINE void crypt_chunk(struct block_key *key, struct stream *stream, uint8_t *out,
                              const uint8_t *in, size_t length, bool only_32_bits)
{
    const size_t size = block_size(key), blocks = whole_blocks(key, length + size - 1);
    _Alignas(64) uint8_t keystream[CHUNK_BYTES];

    if (size == 16 && only_32_bits)
        write_counters(keystream, stream->iv, 16, blocks, true);
    else if (size == 16)
        write_counters(keystream, stream->iv, 16, blocks, false);
    else if (size == 8)
        write_counters(keystream, stream->iv, 8, blocks, false);
    else
        write_counters(keystream, stream->iv, size, blocks, false);

    stream->used = length & (size - 1);
    if (stream->used == 0) {
        block_encrypt(key, out, keystream, in, blocks);
    } else {
        block_encrypt(key, keystream, keystream, NULL, blocks);
        xor_bytes(out, in, keystream, length);
        memcpy(stream->keystream, keystream + length - stream->used, size);
    }
    wipe(keystream, blocks * size);
}

ALWAYS_INLINE void crypt_bytes(struct block_key *key, struct stream *stream, uint8_t *out,
                               const uint8_t *in, size_t length, bool only_32_bits)
{
    const size_t size = block_size(key);
    size_t done = 0;

    if (stream->used > 0) {
        done = min_size(length, size - stream->used);
        xor_bytes(out, in, stream->keystream + stream->used, done);
        stream->used = (stream->used + done) & (size - 1);
    }
    if (!only_32_bits && length - done > size) {
        const size_t fused = block_fused_ctr(key, stream->iv, out + done, in + done,
                                             whole_blocks(key, length - done));
        if (fused > 0)
            add_to_counter(stream->iv, stream->iv, size, fused);
        done += fused * size;
    }
    while (length - done > size) {
        const size_t chunk = min_size(length - done, CHUNK_BYTES);
        crypt_chunk(key, stream, out + done, in + done, chunk, only_32_bits);
        done += chunk;
    }
    if (done < length)
        crypt_last_block(key, stream, out + done, in + done, length - done, only_32_bits);
}

void ctr_crypt(struct block_key *key, struct stream *stream, uint8_t *out, const uint8_t *in,
               size_t length)
{
    crypt_bytes(key, stream, out, in, length, false);
}

void ctr32_crypt(struct block_key *key, struct stream *stream, uint8_t *out, const uint8_t *in,
                 size_t length)
{
    crypt_bytes(key, stream, out, in, length, true);
}
