/*
 * TWINE's rounds with one variable for each nibble position, so that every shuffle is only a
 * renaming. The including file defines the type `nibble` and keyed_sbox().
 */
#pragma once

#include "impl/twine/twine.h"

/* S(x XOR the round key's nibble for this slot). */
ALWAYS_INLINE nibble keyed_sbox(const struct twine_schedule *schedule, size_t round, size_t slot,
                                nibble x);

/* high[i] and low[i] are the nibbles of byte i, before and after. */
ALWAYS_INLINE void twine_rounds(const struct twine_schedule *schedule, bool encrypting,
                                nibble high[TWINE_SLOTS], nibble low[TWINE_SLOTS])
{
    const uint8_t *in_order = twine_slot_order[encrypting ? 0 : 3];
    const uint8_t *out_order = twine_slot_order[encrypting ? 3 : 0];
    nibble even[TWINE_SLOTS], odd[TWINE_SLOTS];

    UNROLLED
    for (size_t slot = 0; slot < TWINE_SLOTS; slot++) {
        even[slot] = high[in_order[slot]];
        odd[slot] = low[in_order[slot]];
    }
    UNROLLED
    for (size_t i = 0; i < TWINE_ROUNDS; i++) {
        const size_t round = encrypting ? i : TWINE_ROUNDS - 1 - i;
        nibble kept[TWINE_SLOTS], fed[TWINE_SLOTS];
        UNROLLED
        for (size_t slot = 0; slot < TWINE_SLOTS; slot++) {
            kept[slot] = even[slot];
            fed[slot] = odd[slot] ^ keyed_sbox(schedule, round, slot, even[slot]);
        }
        const uint8_t *shuffle = twine_half_shuffle[(encrypting ? round : round + 3) % 4];
        UNROLLED
        for (size_t slot = 0; slot < TWINE_SLOTS; slot++) {
            if (i == TWINE_ROUNDS - 1) {
                high[out_order[slot]] = kept[slot];
                low[out_order[slot]] = fed[slot];
            }
            even[slot] = fed[encrypting ? slot : shuffle[slot]];
            odd[slot] = kept[encrypting ? shuffle[slot] : slot];
        }
    }
}
