/* The block-cipher calls of a multi-lane Threefish kernel. It needs what lanes.h does. */
#pragma once

#include "impl/threefish/lanes.h"

ALWAYS_INLINE void crypt_sized(const struct threefish_schedule *schedule, bool encrypting,
                               uint8_t *out, const uint8_t *in, const uint8_t *mask, size_t blocks,
                               size_t words)
{
    for (size_t at = 0; at < blocks * 8 * words; at += 8 * words * BATCH_BLOCKS(words)) {
        word x[THREEFISH_MAX_WORDS];
        load_batch(x, words, in + at);
        if (encrypting)
            encrypt_words(schedule, x, words, sets_of(words));
        else
            decrypt_words(schedule, x, words, sets_of(words));
        store_batch(out, mask, at, x, words);
    }
}

ALWAYS_INLINE void crypt_lanes(const struct threefish_schedule *schedule, bool encrypting,
                               uint8_t *out, const uint8_t *in, const uint8_t *mask, size_t blocks)
{
    if (served_words(schedule->words) == 4)
        crypt_sized(schedule, encrypting, out, in, mask, blocks, 4);
    else if (served_words(schedule->words) == 8)
        crypt_sized(schedule, encrypting, out, in, mask, blocks, 8);
    else
        crypt_sized(schedule, encrypting, out, in, mask, blocks, 16);
}

static void lanes_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                          const uint8_t *mask, size_t blocks)
{
    crypt_lanes(schedule, true, out, in, mask, blocks);
}

static void lanes_decrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                          const uint8_t *mask, size_t blocks)
{
    crypt_lanes(schedule, false, out, in, mask, blocks);
}

/*
 * Builds the counters already transposed. One call carries out of the last word at most once, so
 * the other words of each counter are those of `counter`, or of `carried`.
 */
ALWAYS_INLINE void ctr_sized(const struct threefish_schedule *schedule, const uint8_t *counter,
                             uint8_t *out, const uint8_t *in, size_t blocks, size_t words)
{
    const size_t sets = sets_of(words);
    const uint64_t start = load_be64(counter + 8 * (words - 1));
    uint64_t upper[THREEFISH_MAX_WORDS], carried_difference[THREEFISH_MAX_WORDS], carry = 1;

    for (size_t i = words - 1; i-- > 0;) {
        const uint64_t before = load_be64(counter + 8 * i), after = before + carry;
        carry = (before & ~after) >> 63;
        upper[i] = __builtin_bswap64(before);
        carried_difference[i] = __builtin_bswap64(before ^ after);
    }
    for (size_t done = 0; done < blocks; done += BATCH_BLOCKS(words)) {
        word x[THREEFISH_MAX_WORDS];
        UNROLLED
        for (size_t set = 0; set < sets; set++) {
            const word last = count_blocks(start + opaque64(done), 1, words, set);
            const word carried =
                word_of(-((start & ~vector_of(last)) >> 63), -((start & ~scalar_of(last)) >> 63));
            UNROLLED
            for (size_t i = 0; i < words - 1; i++)
                x[set * words + i] = word_xor(
                    word_repeat(upper[i]), word_and(carried, word_repeat(carried_difference[i])));
            x[set * words + words - 1] = word_of((vec64)vec_reverse_words((vec)vector_of(last)),
                                                 __builtin_bswap64(scalar_of(last)));
        }
        encrypt_words(schedule, x, words, sets);
        store_batch(out, in, done * 8 * words, x, words);
    }
}

ALWAYS_INLINE void ctr_any_size(const void *schedule, const uint8_t *counter, uint8_t *out,
                                const uint8_t *in, size_t blocks)
{
    const struct threefish_schedule *self = schedule;
    if (served_words(self->words) == 4)
        ctr_sized(self, counter, out, in, blocks, 4);
    else if (served_words(self->words) == 8)
        ctr_sized(self, counter, out, in, blocks, 8);
    else
        ctr_sized(self, counter, out, in, blocks, 16);
}

static void lanes_ctr(const void *schedule, const uint8_t *counter, uint8_t *out, const uint8_t *in,
                      size_t blocks)
{
    ctr_any_size(schedule, counter, out, in, blocks);
}

#define LANES_KERNEL(label, features, words, batch_cycles)                                         \
    {                                                                                              \
        .name = (label), .needs = (features), .constant_time = true, .batch = BATCH_BLOCKS(words), \
        .cycles = (batch_cycles), .stack = LARGE_STACK, .encrypt = lanes_encrypt,                  \
        .decrypt = lanes_decrypt, .ctr = lanes_ctr                                                 \
    }
