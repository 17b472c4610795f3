/* Threefish (section 3.3 of the Skein paper). Every kernel is constant-time. */
#pragma once

#include "impl/block_cipher.h"

static const uint64_t THREEFISH_KEY_PARITY = 0x1bd11bdaa9fc1a22;

/* One subkey goes in before every fourth round, and one at the end. */
ALWAYS_INLINE size_t threefish_last_subkey(size_t words)
{
    return words == 16 ? 20 : 18;
}

ALWAYS_INLINE unsigned rotation(size_t words, size_t round, size_t pair)
{
    /* Table 4 of the paper: two columns for 4 words, then four for 8, then eight for 16. */
    static const uint8_t rotations[8][14] = {
        {14, 16, 46, 36, 19, 37, 24, 13, 8, 47, 8, 17, 22, 37},
        {52, 57, 33, 27, 14, 42, 38, 19, 10, 55, 49, 18, 23, 52},
        {23, 40, 17, 49, 36, 39, 33, 4, 51, 13, 34, 41, 59, 17},
        {5, 37, 44, 9, 54, 56, 5, 20, 48, 41, 47, 28, 16, 25},
        {25, 33, 39, 30, 34, 24, 41, 9, 37, 31, 12, 47, 44, 30},
        {46, 12, 13, 50, 10, 17, 16, 34, 56, 51, 4, 53, 42, 41},
        {58, 22, 25, 29, 39, 43, 31, 44, 47, 46, 19, 42, 44, 25},
        {32, 32, 8, 35, 56, 22, 9, 48, 35, 52, 23, 31, 37, 20},
    };
    return rotations[round][words / 2 - 2 + pair];
}

/* Fills `subkeys` from `words`, `key` and a tweak. */
void threefish_expand(struct threefish_schedule *schedule, uint64_t tweak0, uint64_t tweak1);

/* A new key starts with a tweak of zero. */
void threefish_set_tweak(struct block_key *key, const uint8_t tweak[THREEFISH_TWEAK]);

enum {
    /* A fifth block needs more than four operations a cycle. VPCLMULQDQ marks such cores. */
    WIDE_AVX2 = CPU_AVX2 | CPU_VPCLMUL,
    /* One block in vectors waits for every step. Zen 4 is slow to cross lanes, and Zen 5 to add. */
    QUICK_AVX512 = CPU_AVX512 | CPU_INTEL,
};

extern const struct block_keying threefish_keying;

/* Each for blocks of 256, 512 and 1024 bits. */
extern const struct block_kernel threefish_avx512[3], threefish_avx2[3], threefish_portable[3];
extern const struct block_kernel threefish512_avx2_five;
extern const struct block_kernel threefish512_halves, threefish1024_halves;

block_function threefish_portable_decrypt;
