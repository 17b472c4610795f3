/*
 * One step of UBI, where the key changes with every block. The including file first defines `word`
 * and word_rotl(), and includes threefish/rounds.h.
 */
#pragma once

#include "impl/skein/kernel.h"

/*
 * Subkey s is a window on each set's extended key and tweak. On scalars it starts at entry s, and
 * each use of an entry copies it further along. Vectors would need 16 KiB for that, so their
 * entries are written out twice beforehand, and their windows wrap.
 */
enum {
    WINDOWS_WRAP = sizeof(word) > 8,
    TWEAK_RING = WINDOWS_WRAP ? 4 : THREEFISH_MAX_SUBKEYS + 3,
    MAX_SETS = WINDOWS_WRAP ? SKEIN_MAX_WORDS / 4 : 1,
};

struct key_rings {
    word keys[SKEIN_MAX_WORDS + (WINDOWS_WRAP ? SKEIN_MAX_WORDS : THREEFISH_MAX_SUBKEYS + 1)];
    word tweaks[TWEAK_RING * MAX_SETS];
};

/* The entries that are filled beforehand. Only vectors have more than one set. */
ALWAYS_INLINE size_t key_ring_length(size_t words)
{
    return WINDOWS_WRAP ? 2 * words : words + 1;
}

ALWAYS_INLINE size_t window(size_t s, size_t period)
{
    return WINDOWS_WRAP ? (unsigned)s % (unsigned)period : s;
}

ALWAYS_INLINE void add_ring_subkey(word *x, size_t words, size_t sets, struct key_rings *rings,
                                   size_t s)
{
    UNROLLED
    for (size_t set = 0; set < sets; set++, x += words) {
        word *key = rings->keys + set * key_ring_length(words) + window(s, words + 1);
        word *tweak = rings->tweaks + set * TWEAK_RING + window(s, 3);
        UNROLLED
        for (size_t i = 0; i < words - 3; i++)
            x[i] += key[i];
        x[words - 3] += key[words - 3] + tweak[0];
        x[words - 2] += key[words - 2] + tweak[1];
        x[words - 1] += key[words - 1] + s;
        if (!WINDOWS_WRAP) {
            key[words + 1] = key[0];
            tweak[3] = tweak[0];
        }
    }
    /* Subkeys are cheaper as memory operands than carried from round to round in registers. */
    __asm__ volatile("" : : "r"(rings) : "memory");
}

ALWAYS_INLINE void fill_rings(struct key_rings *rings, size_t set, const word *chain, size_t words,
                              word position, uint64_t flags)
{
    const word zero = {0}, tweak[3] = {position, zero + flags, position ^ flags};
    word parity = zero + THREEFISH_KEY_PARITY;

    UNROLLED
    for (size_t i = 0; i < words; i++)
        parity ^= chain[i];
    UNROLLED
    for (size_t i = 0; i < key_ring_length(words); i++)
        rings->keys[set * key_ring_length(words) + i] =
            i % (words + 1) == words ? parity : chain[i % (words + 1)];
    UNROLLED
    for (size_t i = 0; i < (WINDOWS_WRAP ? TWEAK_RING : 3); i++)
        rings->tweaks[set * TWEAK_RING + i] = tweak[i % 3];
}

/* chain = Threefish(key chain, tweak (positions, flags), message) XOR message, for each set. */
ALWAYS_INLINE void compress_words(word *chain, size_t words, size_t sets, struct key_rings *rings,
                                  const word *message, const word *positions, uint64_t flags)
{
    word x[THREEFISH_MAX_WORDS];

    UNROLLED
    for (size_t set = 0; set < sets; set++)
        fill_rings(rings, set, chain + set * words, words, positions[set], flags);
    UNROLLED
    for (size_t i = 0; i < sets * words; i++)
        x[i] = message[i];
    add_ring_subkey(x, words, sets, rings, 0);
    NOT_UNROLLED
    for (size_t s = 0; s < threefish_last_subkey(words); s += 2) {
        four_rounds(x, words, sets, 0);
        add_ring_subkey(x, words, sets, rings, s + 1);
        four_rounds(x, words, sets, 4);
        add_ring_subkey(x, words, sets, rings, s + 2);
    }
    UNROLLED
    for (size_t i = 0; i < sets * words; i++)
        chain[i] = x[i] ^ message[i];
}
