/*
 * Skein's chain on threefish/halves.h, which says what the includer defines.
 *
 * Let window s be every second word of the extended key, from word s on. Subkey s is then windows
 * s and s + 1, and the tweak. Each window follows from earlier ones in one shuffle.
 */
#pragma once

#include "impl/skein/kernel.h"
#include "impl/threefish/halves.h"

/* Window s + 2 is window s without its first word, and then the first word of window s - 1. */
ALWAYS_INLINE half next_window(half window, half previous)
{
    half indices = {0};
    UNROLLED
    for (size_t pair = 0; pair < LANES; pair++)
        indices[lane_of(pair)] = pair + 1 < LANES ? lane_of(pair + 1) : LANES + lane_of(0);
    return pick(window, previous, indices);
}

/* The extended key's last word, in every lane. */
ALWAYS_INLINE half parity_of(struct halves key)
{
    half parity = key.even ^ key.odd;
    UNROLLED
    for (size_t move = 1; move < LANES; move *= 2)
        parity ^= move_lanes(parity, move);
    return parity ^ THREEFISH_KEY_PARITY;
}

/* All ones in the lane of this pair of words. */
ALWAYS_INLINE half only_pair(size_t pair)
{
    half mask = {0};
    mask[lane_of(pair)] = UINT64_MAX;
    return mask;
}

ALWAYS_INLINE struct halves add_tweak(struct halves windows, const half tweak[3], size_t s)
{
    const half last = only_pair(LANES - 1);
    return (struct halves){
        half_opaque(windows.even + (tweak[(s + 1) % 3] & last)),
        half_opaque(windows.odd + ((tweak[s % 3] & only_pair(LANES - 2)) + (s & last))),
    };
}

ALWAYS_INLINE struct halves encrypt_under(struct halves key, const half tweak[3], struct halves x)
{
    const size_t last = threefish_last_subkey(BLOCK_WORDS);
    half previous = parity_of(key);

    UNROLLED
    for (size_t s = 0; s < last; s++) {
        x = keyed_rounds(x, add_tweak(key, tweak, s), s);
        const half next = next_window(key.even, previous);
        previous = key.even;
        key = (struct halves){key.odd, next};
    }
    return add_halves(x, add_tweak(key, tweak, last));
}

/* A skein_compress_function. */
ALWAYS_INLINE void compress_halves(uint64_t *chain, uint64_t tweak[2], const uint8_t *blocks,
                                   size_t count, size_t step)
{
    struct halves key = load_halves(chain);
    uint64_t position = tweak[0], flags = tweak[1];

    for (; count > 0; count--, blocks += BLOCK_BYTES, flags &= ~UBI_FIRST) {
        position += step;
        const half zeros = {0}, positions = zeros + position, all_flags = zeros + flags;
        const struct halves message = load_halves(blocks);
        key = xor_halves(
            encrypt_under(key, (half[]){positions, all_flags, positions ^ all_flags}, message),
            message);
    }
    store_halves(chain, key);
    tweak[0] = position;
    tweak[1] = flags;
}
