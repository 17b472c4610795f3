/*
 * Threefish's rounds, for all three sizes, on scalars or on vectors with a block in each lane.
 * The includer defines the type `word` first, and then the operations declared here.
 *
 * `x` holds `sets` states of `words` words each. Independent sets fill the gaps in each other's
 * dependency chains. Both counts are constants, so the word permutation is only a renaming.
 *
 * clang keeps `x` in registers only if the function that fixes the counts is itself inlined into
 * another. That is what the ..._any_size functions of the kernels are for.
 */
#pragma once

#include "impl/threefish/threefish.h"

ALWAYS_INLINE word word_repeat(uint64_t x);
ALWAYS_INLINE word word_load(const uint64_t *x); /* word_repeat(*x) */
ALWAYS_INLINE word word_add(word a, word b);
ALWAYS_INLINE word word_sub(word a, word b);
ALWAYS_INLINE word word_xor(word a, word b);
ALWAYS_INLINE word word_rotl(word x, unsigned bits);

/* Returns `x`, and may keep the compiler from regrouping the sums that it is part of. */
ALWAYS_INLINE word word_opaque(word x);

/* Where word i of a round is, if words never move: the permutation applied `round` times. */
ALWAYS_INLINE size_t place(size_t words, size_t round, size_t i)
{
    static const uint8_t permutations[3][16] = {
        {0, 3, 2, 1},
        {2, 1, 4, 7, 6, 5, 0, 3},
        {0, 9, 2, 13, 6, 11, 4, 15, 10, 7, 12, 3, 14, 5, 8, 1},
    };
    const uint8_t *permutation = permutations[words / 8];
    const size_t once = permutation[i], twice = permutation[once];
    return round % 4 == 0 ? i : round % 4 == 1 ? once : round % 4 == 2 ? twice : permutation[twice];
}

/* Rounds `first` to `first` + 3, of the eight that repeat. */
ALWAYS_INLINE void four_rounds(word *x, size_t words, size_t sets, size_t first)
{
    UNROLLED
    for (size_t round = first; round < first + 4; round++) {
        UNROLLED
        for (size_t i = 0; i < sets * words; i += 2) {
            word *state = x + i / words * words;
            word *a = state + place(words, round, i % words);
            word *b = state + place(words, round, i % words + 1);
            *a = word_add(*a, *b);
            *b = word_xor(word_rotl(*b, rotation(words, round, i % words / 2)), *a);
        }
    }
}

ALWAYS_INLINE void undo_four_rounds(word *x, size_t words, size_t sets, size_t first)
{
    UNROLLED
    for (size_t undone = 0; undone < 4; undone++) {
        const size_t round = first + 3 - undone;
        UNROLLED
        for (size_t i = 0; i < sets * words; i += 2) {
            word *state = x + i / words * words;
            word *a = state + place(words, round, i % words);
            word *b = state + place(words, round, i % words + 1);
            *b = word_rotl(word_xor(*b, *a), 64 - rotation(words, round, i % words / 2));
            *a = word_sub(*a, *b);
        }
    }
}

ALWAYS_INLINE void add_subkey(word *x, size_t words, size_t sets, const uint64_t *subkey)
{
    UNROLLED
    for (size_t i = 0; i < sets * words; i++)
        x[i] = word_add(x[i], word_load(subkey + i % words));
}

ALWAYS_INLINE void subtract_subkey(word *x, size_t words, size_t sets, const uint64_t *subkey)
{
    UNROLLED
    for (size_t i = 0; i < sets * words; i++)
        x[i] = word_sub(x[i], word_load(subkey + i % words));
}

ALWAYS_INLINE void encrypt_words(const struct threefish_schedule *schedule, word *x, size_t words,
                                 size_t sets)
{
    /* Keeps the compiler from copying subkeys to the stack ahead of the caller's loop. */
    __asm__ volatile("" : "+r"(schedule));
    const uint64_t *subkey = schedule->subkeys;
    add_subkey(x, words, sets, subkey);
    NOT_UNROLLED
    for (size_t s = 0; s < threefish_last_subkey(words); s += 2, subkey += 2 * words) {
        four_rounds(x, words, sets, 0);
        add_subkey(x, words, sets, subkey + words);
        four_rounds(x, words, sets, 4);
        add_subkey(x, words, sets, subkey + 2 * words);
    }
}

ALWAYS_INLINE void decrypt_words(const struct threefish_schedule *schedule, word *x, size_t words,
                                 size_t sets)
{
    __asm__ volatile("" : "+r"(schedule));
    const uint64_t *subkey = schedule->subkeys + threefish_last_subkey(words) * words;
    subtract_subkey(x, words, sets, subkey);
    NOT_UNROLLED
    for (size_t s = 0; s < threefish_last_subkey(words); s += 2, subkey -= 2 * words) {
        undo_four_rounds(x, words, sets, 4);
        subtract_subkey(x, words, sets, subkey - words);
        undo_four_rounds(x, words, sets, 0);
        subtract_subkey(x, words, sets, subkey - 2 * words);
    }
}
