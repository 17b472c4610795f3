/*
 * One step of UBI, where the key changes with every block. The including file first includes
 * threefish/scalar.h or threefish/lanes.h.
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

/* A scalar lane leaves no slots for working the windows out, so it looks them up. */
#if defined(SCALAR_LANE)
#define LISTS_WINDOWS true
#else
#define LISTS_WINDOWS false
#endif

struct key_rings {
    word keys[SKEIN_MAX_WORDS + (WINDOWS_WRAP ? SKEIN_MAX_WORDS : THREEFISH_MAX_SUBKEYS + 1)];
    word tweaks[TWEAK_RING * MAX_SETS];
    struct window {
        word *key, *tweak;
        uint64_t number;
    } windows[LISTS_WINDOWS ? THREEFISH_MAX_SUBKEYS : 1];
};

/* The entries that are filled beforehand. Only vectors have more than one set. */
ALWAYS_INLINE size_t key_ring_length(size_t words)
{
    return WINDOWS_WRAP ? 2 * words : words + 1;
}

/* Where subkey s starts for the first set. */
ALWAYS_INLINE struct window find_window(struct key_rings *rings, size_t words, size_t s)
{
    const size_t key = WINDOWS_WRAP ? (unsigned)s % (unsigned)(words + 1) : s;
    const size_t tweak = WINDOWS_WRAP ? (unsigned)s % 3 : s;
    return (struct window){rings->keys + key, rings->tweaks + tweak, s};
}

/* Lanes call this once, before any block. */
ALWAYS_INLINE void list_windows(struct key_rings *rings, size_t words)
{
    if (!LISTS_WINDOWS)
        return;
    UNROLLED
    for (size_t s = 1; s <= threefish_last_subkey(words); s++)
        rings->windows[s] = find_window(rings, words, s);
}

ALWAYS_INLINE struct window window_of(struct key_rings *rings, size_t words, size_t s)
{
    return LISTS_WINDOWS ? rings->windows[s] : find_window(rings, words, s);
}

/* Adding a + b keeps `x` waiting less, but one term at a time needs fewer instructions. */
ALWAYS_INLINE word add_both(word x, word a, word b)
{
    return LISTS_WINDOWS ? word_opaque(word_add(word_opaque(word_add(x, a)), b))
                         : word_add(x, word_add(a, b));
}

ALWAYS_INLINE void add_ring_subkey(word *x, size_t words, size_t sets, struct window window)
{
    UNROLLED
    for (size_t set = 0; set < sets; set++, x += words) {
        word *key = window.key + set * key_ring_length(words);
        word *tweak = window.tweak + set * TWEAK_RING;
        UNROLLED
        for (size_t i = 0; i < words - 3; i++)
            x[i] = word_opaque(word_add(x[i], key[i]));
        x[words - 3] = add_both(x[words - 3], key[words - 3], tweak[0]);
        x[words - 2] = add_both(x[words - 2], key[words - 2], tweak[1]);
        x[words - 1] = add_both(x[words - 1], key[words - 1], word_repeat(window.number));
        if (!WINDOWS_WRAP) {
            key[words + 1] = key[0];
            tweak[3] = tweak[0];
        }
    }
    /* Subkeys are cheaper as memory operands than carried from round to round in registers. */
    __asm__ volatile("" : : "r"(window.key) : "memory");
}

ALWAYS_INLINE void fill_rings(struct key_rings *rings, size_t set, const word *chain, size_t words,
                              word position, uint64_t flags)
{
    const word tweak[3] = {position, word_repeat(flags), word_xor(position, word_repeat(flags))};
    word parity = word_repeat(THREEFISH_KEY_PARITY);

    UNROLLED
    for (size_t i = 0; i < words; i++)
        parity = word_xor(parity, chain[i]);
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
    add_ring_subkey(x, words, sets, find_window(rings, words, 0));
    NOT_UNROLLED
    for (size_t s = 0; s < threefish_last_subkey(words); s += 2) {
        four_rounds(x, words, sets, 0);
        add_ring_subkey(x, words, sets, window_of(rings, words, s + 1));
        four_rounds(x, words, sets, 4);
        add_ring_subkey(x, words, sets, window_of(rings, words, s + 2));
    }
    UNROLLED
    for (size_t i = 0; i < sets * words; i++)
        chain[i] = word_xor(x[i], message[i]);
}
