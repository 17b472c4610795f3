/* One step of UBI, on the `word` of threefish/rounds.h. The key changes with every block. */
#pragma once

#include "impl/skein/kernel.h"

/*
 * The extended key and tweak of one set. Each use of an entry copies it further along, so that
 * subkey s is always a window that starts at entry s.
 */
struct key_ring {
    word key[THREEFISH_MAX_WORDS + THREEFISH_MAX_SUBKEYS + 1];
    word tweak[THREEFISH_MAX_SUBKEYS + 3];
};

ALWAYS_INLINE void add_ring_subkey(word *x, size_t words, size_t sets, struct key_ring *rings,
                                   size_t s)
{
    UNROLLED
    for (size_t set = 0; set < sets; set++, x += words) {
        word *key = rings[set].key + s, *tweak = rings[set].tweak + s;
        UNROLLED
        for (size_t i = 0; i < words - 3; i++)
            x[i] += key[i];
        x[words - 3] += key[words - 3] + tweak[0];
        x[words - 2] += key[words - 2] + tweak[1];
        x[words - 1] += key[words - 1] + s;
        key[words + 1] = key[0];
        tweak[3] = tweak[0];
    }
    /* Subkeys are cheaper as memory operands than carried from round to round in registers. */
    __asm__ volatile("" : : "r"(rings) : "memory");
}

/* chain = Threefish(key chain, tweak (positions, flags), message) XOR message, for each set. */
ALWAYS_INLINE void compress_words(word *chain, size_t words, size_t sets, struct key_ring *rings,
                                  const word *message, const word *positions, uint64_t flags)
{
    const word zero = {0};
    word x[THREEFISH_MAX_WORDS];

    UNROLLED
    for (size_t set = 0; set < sets; set++) {
        word parity = zero + THREEFISH_KEY_PARITY;
        UNROLLED
        for (size_t i = 0; i < words; i++) {
            rings[set].key[i] = chain[set * words + i];
            parity ^= chain[set * words + i];
            x[set * words + i] = message[set * words + i];
        }
        rings[set].key[words] = parity;
        rings[set].tweak[0] = positions[set];
        rings[set].tweak[1] = zero + flags;
        rings[set].tweak[2] = positions[set] ^ flags;
    }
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
