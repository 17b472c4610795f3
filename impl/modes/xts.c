#include "impl/modes/xts.h"

#include "impl/modes/chunk.h"

void xts_write_tweaks(uint8_t *out, uint8_t tweak[XTS_BLOCK], size_t blocks)
{
    uint64_t low = load_le64(tweak), high = load_le64(tweak + 8);
    for (; blocks > 0; blocks--, out += XTS_BLOCK) {
        store_le64(out, low);
        store_le64(out + 8, high);
        const uint64_t overflow = opaque64(-(high >> 63));
        high = high << 1 | low >> 63;
        low = low << 1 ^ (overflow & 0x87);
    }
    store_le64(tweak, low);
    store_le64(tweak + 8, high);
}

static void crypt_with_tweaks(struct block_key *key, bool encrypting, uint8_t *out,
                              const uint8_t *in, const uint8_t *tweaks, size_t blocks)
{
    xor_bytes(out, in, tweaks, blocks * XTS_BLOCK);
    (encrypting ? block_encrypt : block_decrypt)(key, out, out, tweaks, blocks);
}

/* The last whole block and the partial one after it. Decryption takes their tweaks in reverse. */
static void steal(struct block_key *key, bool encrypting, uint8_t tweak[XTS_BLOCK], uint8_t *out,
                  const uint8_t *in, size_t partial)
{
    uint8_t tweaks[2 * XTS_BLOCK], first[XTS_BLOCK], second[XTS_BLOCK];

    xts_write_tweaks(tweaks, tweak, 2);
    crypt_with_tweaks(key, encrypting, first, in, tweaks + (encrypting ? 0 : XTS_BLOCK), 1);
    memcpy(second, first, XTS_BLOCK);
    memcpy(second, in + XTS_BLOCK, partial);
    memcpy(out + XTS_BLOCK, first, partial);
    crypt_with_tweaks(key, encrypting, out, second, tweaks + (encrypting ? XTS_BLOCK : 0), 1);
}

/* As many blocks as one kernel should take. Returns the bytes done. */
static size_t crypt_blocks(struct block_key *key, bool encrypting, uint8_t tweak[XTS_BLOCK],
                           uint8_t *out, const uint8_t *in, size_t blocks)
{
    const struct block_kernel *kernel = block_choose(key, blocks);

    if (kernel->xts && blocks >= kernel->batch) {
        blocks = in_whole_batches(kernel, blocks);
        kernel->xts(&key->schedule, encrypting, tweak, out, in, blocks);
    } else {
        blocks = min_size(blocks, CHUNK_BYTES / XTS_BLOCK);
        uint8_t *tweaks = STACK_BUFFER(blocks * XTS_BLOCK);
        xts_write_tweaks(tweaks, tweak, blocks);
        crypt_with_tweaks(key, encrypting, out, in, tweaks, blocks);
    }
    return blocks * XTS_BLOCK;
}

void xts_crypt(struct block_key *data_key, struct block_key *tweak_key, bool encrypting,
               const uint8_t iv[XTS_BLOCK], uint8_t *out, const uint8_t *in, size_t length)
{
    const size_t partial = length % XTS_BLOCK;
    const size_t plain_length = partial ? length - partial - XTS_BLOCK : length;
    uint8_t tweak[XTS_BLOCK];
    size_t done = 0;

    block_encrypt_one(tweak_key, tweak, iv);
    while (done < plain_length)
        done += crypt_blocks(data_key, encrypting, tweak, out + done, in + done,
                             (plain_length - done) / XTS_BLOCK);
    if (partial)
        steal(data_key, encrypting, tweak, out + done, in + done, partial);
}
