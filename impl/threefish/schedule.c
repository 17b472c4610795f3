/* Threefish's key schedule. */
#include "impl/threefish/threefish.h"

ALWAYS_INLINE void expand(struct threefish_schedule *schedule, const uint64_t tweak[3],
                          size_t words)
{
    /* The extended key, repeated so that each subkey is a window on it. */
    uint64_t ring[THREEFISH_MAX_WORDS + THREEFISH_MAX_SUBKEYS];
    ring[words] = THREEFISH_KEY_PARITY;
    for (size_t i = 0; i < words; i++) {
        ring[i] = schedule->key[i];
        ring[words] ^= ring[i];
    }
    for (size_t i = words + 1; i < words + threefish_last_subkey(words); i++)
        ring[i] = ring[i - words - 1];

    UNROLLED
    for (size_t s = 0; s <= threefish_last_subkey(words); s++) {
        uint64_t *subkey = schedule->subkeys + s * words;
        memcpy(subkey, ring + s, 8 * words);
        subkey[words - 3] = ring[s + words - 3] + tweak[s % 3];
        subkey[words - 2] = ring[s + words - 2] + tweak[(s + 1) % 3];
        subkey[words - 1] = ring[s + words - 1] + s;
    }
}

NEVER_INLINE void expand_any_size(struct threefish_schedule *schedule, uint64_t tweak0,
                                  uint64_t tweak1)
{
    const uint64_t tweak[3] = {tweak0, tweak1, tweak0 ^ tweak1};
    if (schedule->words == 4)
        expand(schedule, tweak, 4);
    else if (schedule->words == 8)
        expand(schedule, tweak, 8);
    else
        expand(schedule, tweak, 16);
}

void threefish_expand(struct threefish_schedule *schedule, uint64_t tweak0, uint64_t tweak1)
{
    expand_any_size(schedule, tweak0, tweak1);
    wipe_stack(MEDIUM_STACK);
}

void threefish_set_tweak(struct block_key *key, const uint8_t tweak[THREEFISH_TWEAK])
{
    threefish_expand(&key->schedule.threefish, load_le64(tweak), load_le64(tweak + 8));
}
