/*
 * The steps of sliced.h with each round-key nibble folded into an S-box of its own. A step is one
 * load, one shuffle and one XOR.
 */
#pragma once

#include "impl/twine/sliced.h"

static void prepare_tables(void *schedule)
{
    struct twine_schedule *self = schedule;
    for (size_t round = 0; round < TWINE_ROUNDS; round++) {
        const vec keys = (vec)vec_repeat64(load_le64(self->round_keys[round]));
        UNROLLED
        for (size_t slot = 0; slot < TWINE_SLOTS; slot += VEC_LANES) {
            const vec key = vec_shuffle(keys, vec_high_nibbles(vec_ramp8()) + (uint8_t)slot);
            vec_store(self->tables[round][slot],
                      vec_look_up(twine_sbox, vec_low_nibbles(vec_ramp8()) ^ key));
        }
    }
}

ALWAYS_INLINE void feed(const struct twine_schedule *schedule, size_t round,
                        nibble odd[TWINE_SLOTS], const nibble even[TWINE_SLOTS])
{
    UNROLLED
    for (size_t slot = 0; slot < TWINE_SLOTS; slot++)
        odd[slot] ^= vec_look_up(schedule->tables[round][slot], even[slot]);
}

ALWAYS_INLINE nibble wear_key(const struct twine_schedule *schedule, size_t round, size_t slot,
                              nibble x)
{
    (void)schedule, (void)round, (void)slot;
    return x;
}
