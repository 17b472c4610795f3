/* The calls of a serial Threefish kernel on halves.h, which says what the includer defines. */
#pragma once

#include "impl/threefish/halves.h"

ALWAYS_INLINE struct halves encrypt_halves(const struct threefish_schedule *schedule,
                                           struct halves x)
{
    /* Keeps the compiler from copying subkeys to the stack ahead of the caller's loop. */
    __asm__ volatile("" : "+r"(schedule));
    const uint64_t *subkey = schedule->subkeys;

    NOT_UNROLLED
    for (size_t s = 0; s < threefish_last_subkey(BLOCK_WORDS); s += 2) {
        UNROLLED
        for (size_t i = 0; i < 2; i++, subkey += BLOCK_WORDS)
            x = keyed_rounds(x, load_halves(subkey), i);
    }
    return add_halves(x, load_halves(subkey));
}

static void halves_encrypt(const void *schedule, uint8_t *out, const uint8_t *in,
                           const uint8_t *mask, size_t blocks)
{
    for (size_t at = 0; at < blocks * BLOCK_BYTES; at += BLOCK_BYTES) {
        const struct halves x = encrypt_halves(schedule, load_halves(in + at));
        store_halves(out + at, mask ? xor_halves(x, load_halves(mask + at)) : x);
    }
}

static void halves_chain(const void *schedule, uint8_t *state, uint8_t *out, const uint8_t *in,
                         size_t blocks)
{
    struct halves x = load_halves(state);

    for (size_t at = 0; at < blocks * BLOCK_BYTES; at += BLOCK_BYTES) {
        x = encrypt_halves(schedule, xor_halves(x, load_halves(in + at)));
        if (out)
            store_halves(out + at, x);
    }
    store_halves(state, x);
}

/*
 * Decryption would wait for each move in full, so it stays in general registers. The cycles are
 * therefore those of the portable kernel.
 */
#define HALVES_KERNEL(block_cycles)                                                                \
    {                                                                                              \
        .name = "avx512-serial", .needs = QUICK_AVX512, .constant_time = true, .batch = 1,         \
        .cycles = (block_cycles), .stack = SMALL_STACK, .encrypt = halves_encrypt,                 \
        .decrypt = threefish_portable_decrypt, .chain = halves_chain                               \
    }
