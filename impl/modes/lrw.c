/* Block I is E(P ^ T) ^ T, where the tweak T is the tweak key times I in GF(2^128). */
#include "impl/modes/lrw.h"

#include "impl/modes/chunk.h"
#include "impl/modes/doubling.h"

void lrw_set_key(struct lrw *lrw, const uint8_t tweak_key[LRW_BLOCK])
{
    memcpy(lrw->steps[0], tweak_key, LRW_BLOCK);
    for (size_t i = 1; i < COUNT_OF(lrw->steps); i++) {
        double_block(lrw->steps[i], lrw->steps[i - 1], LRW_BLOCK);
        xor_bytes(lrw->steps[i], lrw->steps[i], tweak_key, LRW_BLOCK);
    }
}

/* A number is the XOR of the runs of ones that the bits of its Gray code stand for. */
static bytes16 key_times(const struct lrw *lrw, uint64_t number)
{
    bytes16 product = {0};
    for (uint64_t gray = number ^ number >> 1; gray != 0; gray &= gray - 1)
        product ^= load_bytes16(lrw->steps[__builtin_ctzll(gray)]);
    return product;
}

/* The high word's product is multiplied by x^64, modulo x^128 + x^7 + x^2 + x + 1. */
static bytes16 tweak_at(const struct lrw *lrw, uint64_t high, uint64_t low)
{
    uint8_t block[LRW_BLOCK];

    store_bytes16(block, key_times(lrw, high));
    const uint64_t over = load_be64(block);
    store_be64(block, load_be64(block + 8) ^ over >> 63 ^ over >> 62 ^ over >> 57);
    store_be64(block + 8, over ^ over << 1 ^ over << 2 ^ over << 7);
    return load_bytes16(block) ^ key_times(lrw, low);
}

/* out = in XOR the tweaks, which are also written out. No block but the first has a `low` of 0. */
static void add_tweaks(const struct lrw *lrw, uint64_t high, uint64_t low, uint8_t *tweaks,
                       uint8_t *out, const uint8_t *in, size_t length)
{
    bytes16 tweak = tweak_at(lrw, high, low);

    _Pragma("GCC unroll 4") for (size_t at = 0; at < length; at += LRW_BLOCK)
    {
        store_bytes16(tweaks + at, tweak);
        store_bytes16(out + at, load_bytes16(in + at) ^ tweak);
        tweak ^= load_bytes16(lrw->steps[__builtin_ctzll(++low | 1ULL << 63)]);
    }
}

void lrw_crypt(const struct lrw *lrw, struct block_key *key, bool encrypting,
               uint8_t index[LRW_BLOCK], uint8_t *out, const uint8_t *in, size_t blocks)
{
    uint8_t *tweaks = STACK_BUFFER(min_size(blocks * LRW_BLOCK, CHUNK_BYTES));
    uint64_t high = load_be64(index), low = load_be64(index + 8);

    for (size_t done = 0; done < blocks;) {
        size_t count = min_size(blocks - done, CHUNK_BYTES / LRW_BLOCK);
        /* A chunk ends where the index carries into its high word. */
        if (low + count < low)
            count = (size_t)-low;
        uint8_t *text = out + done * LRW_BLOCK;
        add_tweaks(lrw, high, low, tweaks, text, in + done * LRW_BLOCK, count * LRW_BLOCK);
        (encrypting ? block_encrypt : block_decrypt)(key, text, text, tweaks, count);
        done += count;
        low += count;
        high += low == 0;
    }
    store_be64(index, high);
    store_be64(index + 8, low);
}
