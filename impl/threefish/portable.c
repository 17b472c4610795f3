/* Threefish for any CPU, one block at a time. */
#include "impl/threefish/scalar.h"

static void set_key(void *schedule, const uint8_t *key, size_t length)
{
    struct threefish_schedule *self = schedule;
    self->words = length / 8;
    for (size_t i = 0; i < self->words; i++)
        self->key[i] = load_le64(key + 8 * i);
    threefish_expand(self, 0, 0);
}

ALWAYS_INLINE void crypt_sized(const struct threefish_schedule *schedule, bool encrypting,
                               uint8_t *out, const uint8_t *in, const uint8_t *mask, size_t blocks,
                               size_t words)
{
    for (size_t at = 0; at < blocks * 8 * words; at += 8 * words) {
        word x[THREEFISH_MAX_WORDS];
        UNROLLED
        for (size_t i = 0; i < words; i++)
            x[i] = load_le64(in + at + 8 * i);
        if (encrypting)
            encrypt_words(schedule, x, words, 1);
        else
            decrypt_words(schedule, x, words, 1);
        UNROLLED
        for (size_t i = 0; i < words; i++)
            store_le64(out + at + 8 * i, x[i] ^ (mask ? load_le64(mask + at + 8 * i) : 0));
    }
}

ALWAYS_INLINE void crypt_blocks(const struct threefish_schedule *schedule, bool encrypting,
                                uint8_t *out, const uint8_t *in, const uint8_t *mask, size_t blocks)
{
    if (schedule->words == 4)
        crypt_sized(schedule, encrypting, out, in, mask, blocks, 4);
    else if (schedule->words == 8)
        crypt_sized(schedule, encrypting, out, in, mask, blocks, 8);
    else
        crypt_sized(schedule, encrypting, out, in, mask, blocks, 16);
}

static void encrypt_blocks(const void *schedule, uint8_t *out, const uint8_t *in,
                           const uint8_t *mask, size_t blocks)
{
    crypt_blocks(schedule, true, out, in, mask, blocks);
}

void threefish_portable_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                                const uint8_t *mask, size_t blocks)
{
    crypt_blocks(schedule, false, out, in, mask, blocks);
}

ALWAYS_INLINE void chain_sized(const struct threefish_schedule *schedule, uint8_t *state,
                               uint8_t *out, const uint8_t *in, size_t blocks, size_t words)
{
    word x[THREEFISH_MAX_WORDS];
    UNROLLED
    for (size_t i = 0; i < words; i++)
        x[i] = load_le64(state + 8 * i);
    for (size_t at = 0; at < blocks * 8 * words; at += 8 * words) {
        UNROLLED
        for (size_t i = 0; i < words; i++)
            x[i] ^= load_le64(in + at + 8 * i);
        encrypt_words(schedule, x, words, 1);
        if (out) {
            UNROLLED
            for (size_t i = 0; i < words; i++)
                store_le64(out + at + 8 * i, x[i]);
        }
    }
    UNROLLED
    for (size_t i = 0; i < words; i++)
        store_le64(state + 8 * i, x[i]);
}

ALWAYS_INLINE void chain_any_size(const void *schedule, uint8_t *state, uint8_t *out,
                                  const uint8_t *in, size_t blocks)
{
    const struct threefish_schedule *self = schedule;
    if (self->words == 4)
        chain_sized(self, state, out, in, blocks, 4);
    else if (self->words == 8)
        chain_sized(self, state, out, in, blocks, 8);
    else
        chain_sized(self, state, out, in, blocks, 16);
}

static void chain_blocks(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                         size_t blocks)
{
    chain_any_size(schedule, state, out, in, blocks);
}

const struct block_keying threefish_keying = {
    .constant_time = true, .stack = LARGE_STACK, .set_key = set_key};

#define KERNEL(block_cycles)                                                                       \
    {                                                                                              \
        .name = "portable", .constant_time = true, .batch = 1, .cycles = (block_cycles),           \
        .stack = SMALL_STACK, .encrypt = encrypt_blocks, .decrypt = threefish_portable_decrypt,    \
        .chain = chain_blocks                                                                      \
    }

const struct block_kernel threefish_portable[3] = {KERNEL(175), KERNEL(300), KERNEL(680)};
