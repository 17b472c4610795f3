/*
 * TWINE's rounds with one variable for each nibble position, so that every shuffle is only a
 * renaming. The includer defines the type `nibble` first, and then feed() and wear_key().
 */
#pragma once

#include "impl/twine/twine.h"

/* XORs S(even XOR the round key's nibble) into the odd nibble of each slot. */
ALWAYS_INLINE void feed(const struct twine_schedule *schedule, size_t round,
                        nibble odd[TWINE_SLOTS], const nibble even[TWINE_SLOTS]);

/*
 * Passes an even nibble into the first or last round, or out of it. A kernel whose even nibbles
 * carry their round key adds or removes it here, and any other returns x.
 */
ALWAYS_INLINE nibble wear_key(const struct twine_schedule *schedule, size_t round, size_t slot,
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
        even[slot] =
            wear_key(schedule, encrypting ? 0 : TWINE_ROUNDS - 1, slot, high[in_order[slot]]);
        odd[slot] = low[in_order[slot]];
    }
    UNROLLED
    for (size_t i = 0; i < TWINE_ROUNDS; i++) {
        const size_t round = encrypting ? i : TWINE_ROUNDS - 1 - i;
        nibble kept[TWINE_SLOTS], fed[TWINE_SLOTS];
        UNROLLED
        for (size_t slot = 0; slot < TWINE_SLOTS; slot++) {
            kept[slot] = even[slot];
            fed[slot] = odd[slot];
        }
        feed(schedule, round, fed, kept);
        const uint8_t *shuffle = twine_half_shuffle[(encrypting ? round : round + 3) % 4];
        UNROLLED
        for (size_t slot = 0; slot < TWINE_SLOTS; slot++) {
            if (i == TWINE_ROUNDS - 1) {
                high[out_order[slot]] = wear_key(schedule, round, slot, kept[slot]);
                low[out_order[slot]] = fed[slot];
            }
            even[slot] = fed[encrypting ? slot : shuffle[slot]];
            odd[slot] = kept[encrypting ? shuffle[slot] : slot];
        }
    }
}
