/* Threefish (section 3.3 of the Skein paper). Every kernel is constant-time. */
#pragma once

#include "impl/block_cipher.h"

static const uint64_t THREEFISH_KEY_PARITY = 0x1bd11bdaa9fc1a22;

/* One subkey goes in before every fourth round, and one at the end. */
ALWAYS_INLINE size_t threefish_last_subkey(size_t words)
{
    return words == 16 ? 20 : 18;
}

/* Fills `subkeys` from `words`, `key` and a tweak. */
void threefish_expand(struct threefish_schedule *schedule, uint64_t tweak0, uint64_t tweak1);

/* A new key starts with a tweak of zero. */
void threefish_set_tweak(struct block_key *key, const uint8_t tweak[THREEFISH_TWEAK]);

/* A fifth block needs a core that dispatches more than four operations a cycle. VPCLMULQDQ marks
 * those. */
enum {
    WIDE_AVX2 = CPU_AVX2 | CPU_VPCLMUL
};

extern const struct block_keying threefish_keying;

/* Each for blocks of 256, 512 and 1024 bits. */
extern const struct block_kernel threefish_avx512[3], threefish_avx2[3], threefish_portable[3];
extern const struct block_kernel threefish512_avx2_five;
