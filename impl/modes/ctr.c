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

/* XORs `length` bytes with the keystream, and keeps its last block if some of that is left. */
static void use_keystream(struct stream *stream, uint8_t *out, const uint8_t *in,
                          const uint8_t *keystream, size_t length, size_t size)
{
    xor_bytes(out, in, keystream, length);
    stream->used = length & (size - 1);
    if (stream->used > 0)
        copy_block(stream->keystream, keystream + length - stream->used, size);
}

/* Less than a batch of a kernel's own loop, from a block boundary. */
NEVER_INLINE void crypt_padded(struct block_key *key, const struct block_kernel *kernel,
                               struct stream *stream, uint8_t *out, const uint8_t *in,
                               size_t length)
{
    const size_t size = block_size(key);
    uint8_t *keystream = STACK_BUFFER(kernel->batch * size);

    block_note_stack(key, kernel->stack);
    kernel->ctr(&key->schedule, stream->iv, keystream, NULL, kernel->batch);
    add_to_counter(stream->iv, stream->iv, size, whole_blocks(key, length + size - 1));
    use_keystream(stream, out, in, keystream, length, size);
}

/* Up to a chunk, from a block boundary, for kernels that have no loop of their own. */
NEVER_INLINE void crypt_chunk(struct block_key *key, const struct block_kernel *kernel,
                              struct stream *stream, uint8_t *out, const uint8_t *in, size_t length,
                              bool only_32_bits)
{
    const size_t size = block_size(key), blocks = whole_blocks(key, length + size - 1);
    uint8_t *keystream = STACK_BUFFER(blocks * size);

    if (size == 16 && only_32_bits)
        write_counters(keystream, stream->iv, 16, blocks, true);
    else if (size == 16)
        write_counters(keystream, stream->iv, 16, blocks, false);
    else if (size == 8)
        write_counters(keystream, stream->iv, 8, blocks, false);
    else
        write_counters(keystream, stream->iv, size, blocks, false);

    if (length == blocks * size && kernel->batch == 1) {
        /* A short call would feel the kernel being chosen a second time. */
        block_note_stack(key, kernel->stack);
        kernel->encrypt(&key->schedule, out, keystream, in, blocks);
    } else if (length == blocks * size) {
        block_encrypt(key, out, keystream, in, blocks);
    } else {
        block_encrypt(key, keystream, keystream, NULL, blocks);
        use_keystream(stream, out, in, keystream, length, size);
    }
}

/* As much as one kernel should take, from a block boundary. Returns the bytes done. */
ALWAYS_INLINE size_t crypt_blocks(struct block_key *key, struct stream *stream, uint8_t *out,
                                  const uint8_t *in, size_t length, bool only_32_bits)
{
    const size_t size = block_size(key);
    const struct block_kernel *kernel = block_choose(key, whole_blocks(key, length + size - 1));
    const size_t whole = in_whole_batches(kernel, whole_blocks(key, length));

    if (only_32_bits || !kernel->ctr) {
        length = min_size(length, CHUNK_BYTES);
        crypt_chunk(key, kernel, stream, out, in, length, only_32_bits);
    } else if (whole == 0) {
        crypt_padded(key, kernel, stream, out, in, length);
    } else {
        length = whole * size;
        kernel->ctr(&key->schedule, stream->iv, out, in, whole);
        add_to_counter(stream->iv, stream->iv, size, whole);
    }
    return length;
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
    while (length - done > size)
        done += crypt_blocks(key, stream, out + done, in + done, length - done, only_32_bits);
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
