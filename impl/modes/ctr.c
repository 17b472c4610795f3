#include "impl/modes/ctr.h"

#include "impl/modes/chunk.h"

enum {
    /* Each call asks for four times as far ahead as the one before, up to this many times. */
    GROWING_CALLS = 2
};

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
    } else if (size == 16) {
        const uint64_t before = load_be64(counter + 8), after = before + opaque64(amount);
        store_be128(out, load_be64(counter) + ((before & ~after) >> 63), after);
    } else {
        add_to_counter(out, counter, size, amount);
    }
}

ALWAYS_INLINE void write_sized_counters(uint8_t *restrict out, const uint8_t *restrict first,
                                        size_t size, size_t blocks, bool only_32_bits)
{
    for (size_t i = 0; i < blocks; i++)
        step_counter(out + i * size, first, size, i, only_32_bits);
}

ALWAYS_INLINE void write_counters(const struct ctr *ctr, uint8_t *out, size_t size, size_t blocks)
{
    if (ctr->only_32_bits)
        write_sized_counters(out, ctr->stream.iv, 16, blocks, true);
    else if (size == 16)
        write_sized_counters(out, ctr->stream.iv, 16, blocks, false);
    else if (size == 8)
        write_sized_counters(out, ctr->stream.iv, 8, blocks, false);
    else
        write_sized_counters(out, ctr->stream.iv, size, blocks, false);
}

/* Moves past `length` bytes. The counter is that of the first block that they did not reach. */
ALWAYS_INLINE void advance(const struct block_key *key, struct ctr *ctr, size_t length)
{
    struct stream *stream = &ctr->stream;
    const size_t size = block_size(key), to_boundary = -stream->used & (size - 1);
    const size_t blocks = whole_blocks(key, length + size - 1 - to_boundary);

    if (size == 16)
        step_counter(stream->iv, stream->iv, 16, blocks, ctr->only_32_bits);
    else
        add_to_counter(stream->iv, stream->iv, size, blocks);
    stream->used = (stream->used + length) & (size - 1);
}

ALWAYS_INLINE bool has_own_loop(const struct block_kernel *kernel, const struct ctr *ctr)
{
    return kernel->ctr && !ctr->only_32_bits;
}

/* Whole batches that leave no keystream over, for kernels that have no loop of their own. */
NEVER_INLINE void crypt_batches(struct block_key *key, const struct block_kernel *kernel,
                                const struct ctr *ctr, uint8_t *out, const uint8_t *in,
                                size_t blocks)
{
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): a chunk holds a whole batch. */
    uint8_t *counters = STACK_BUFFER(blocks * block_size(key));

    write_counters(ctr, counters, block_size(key), blocks);
    block_note_stack(key, kernel->stack);
    kernel->encrypt(&key->schedule, out, counters, in, blocks);
}

/*
 * The end of a call, from a block boundary. The riders join its counters, more counters fill the
 * kernel's batch, and what the text does not use is kept.
 */
NEVER_INLINE void crypt_end(struct block_key *key, const struct block_kernel *kernel,
                            struct ctr *ctr, uint8_t *out, const uint8_t *in, size_t length,
                            struct riders *riders)
{
    const size_t size = block_size(key), carried = riders->count;
    const size_t needed = whole_blocks(key, length + size - 1) + carried;
    const size_t blocks = needed > kernel->batch ? needed : kernel->batch;
    const size_t own_bytes = (blocks - carried) * size, spent = length & ~(size - 1);
    uint8_t *keystream = STACK_BUFFER(blocks * size);

    block_note_stack(key, kernel->stack);
    if (has_own_loop(kernel, ctr) && blocks == kernel->batch && carried == 0) {
        kernel->ctr(&key->schedule, ctr->stream.iv, keystream, NULL, blocks);
    } else {
        write_counters(ctr, keystream, size, blocks - carried);
        for (size_t at = 0; at < carried * size; at += size)
            copy_block(keystream + own_bytes + at, riders->blocks + at, size);
        /* A short call would feel the kernel being chosen a second time. */
        if (blocks == kernel->batch || kernel->batch == 1)
            kernel->encrypt(&key->schedule, keystream, keystream, NULL, blocks);
        else
            block_encrypt(key, keystream, keystream, NULL, blocks);
        for (size_t at = 0; at < carried * size; at += size)
            copy_block(riders->blocks + at, keystream + own_bytes + at, size);
        riders->count = 0;
    }
    xor_bytes(out, in, keystream, length);
    /* A first call may be the whole message, so it keeps no more than its own last block. */
    if (ctr->calls > 0 ? length < own_bytes : length > spent) {
        ctr->next = (uint16_t)(length - spent);
        ctr->end = (uint16_t)(ctr->calls > 0 ? min_size(own_bytes - spent, CTR_KEPT_BYTES) : size);
        /* Opaque, or gcc would use `rep movs`, which is slow to start. */
        copy_block(ctr->keystream, keystream + spent, (size_t)opaque64(ctr->end));
    }
}

/* One block needs no buffer, which would be most of what a short call on tables costs. */
ALWAYS_INLINE void crypt_one(struct block_key *key, struct ctr *ctr, uint8_t *out,
                             const uint8_t *in, size_t length)
{
    block_encrypt_one(key, ctr->keystream, ctr->stream.iv);
    xor_bytes(out, in, ctr->keystream, length);
    ctr->next = (uint16_t)length;
    ctr->end = (uint16_t)block_size(key);
}

/* The first call gets only what it needs, as it may be the whole message. */
ALWAYS_INLINE size_t blocks_worth_computing(const struct block_key *key, const struct ctr *ctr,
                                            size_t needed)
{
    const size_t most = needed + whole_blocks(key, CTR_KEPT_BYTES);
    return needed >= MAX_BATCH ? needed : min_size(needed << 2 * ctr->calls, most);
}

/* As much as one kernel should take, from a block boundary. Returns the bytes done. */
ALWAYS_INLINE size_t crypt_blocks(struct block_key *key, struct ctr *ctr, uint8_t *out,
                                  const uint8_t *in, size_t length, struct riders *riders)
{
    const size_t size = block_size(key), needed = whole_blocks(key, length + size - 1);
    const size_t wanted = blocks_worth_computing(key, ctr, needed) + riders->count;
    const struct block_kernel *kernel = block_choose(key, wanted);
    const size_t whole = in_whole_batches(kernel, whole_blocks(key, length));

    if (needed + riders->count == 1 && kernel->batch == 1) {
        crypt_one(key, ctr, out, in, length);
    } else if (whole > 0 && has_own_loop(kernel, ctr)) {
        length = whole * size;
        kernel->ctr(&key->schedule, ctr->stream.iv, out, in, whole);
    } else if (whole == needed || length > CHUNK_BYTES) {
        length = in_whole_batches(kernel, whole_blocks(key, min_size(length, CHUNK_BYTES))) * size;
        crypt_batches(key, kernel, ctr, out, in, whole_blocks(key, length));
    } else {
        crypt_end(key, kernel, ctr, out, in, length, riders);
    }
    return length;
}

NEVER_INLINE void crypt_fresh(struct block_key *key, struct ctr *ctr, uint8_t *out,
                              const uint8_t *in, size_t length, struct riders *riders)
{
    struct riders none = {0};

    for (size_t done = 0; done < length;) {
        const size_t taken =
            crypt_blocks(key, ctr, out + done, in + done, length - done, riders ? riders : &none);
        advance(key, ctr, taken);
        done += taken;
    }
}

void ctr_restart(struct ctr *ctr)
{
    /* A one-block message would feel a call to memset. A second call may have shortened `end`. */
    if (ctr->end > (ctr->calls > 1 ? 0 : sizeof(bytes16)))
        wipe(ctr->keystream, sizeof ctr->keystream);
    else
        wipe(ctr->keystream, sizeof(bytes16));
    ctr->stream.used = ctr->next = ctr->end = ctr->calls = 0;
}

void ctr_crypt(struct block_key *key, struct ctr *ctr, uint8_t *out, const uint8_t *in,
               size_t length, struct riders *riders)
{
    const size_t kept = min_size(length, (size_t)(ctr->end - ctr->next));

    if (kept > 0) {
        xor_bytes(out, in, ctr->keystream + ctr->next, kept);
        ctr->next += (uint16_t)kept;
        advance(key, ctr, kept);
    }
    if (ctr->calls == 0 && !riders && length == block_size(key)) {
        crypt_one(key, ctr, out, in, length);
        advance(key, ctr, length);
    } else if (kept < length) {
        crypt_fresh(key, ctr, out + kept, in + kept, length - kept, riders);
    }
    ctr->calls += ctr->calls < GROWING_CALLS;
}
