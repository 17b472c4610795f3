/* TWINE's vector kernels on AVX-512. */
#include "impl/vector/avx512.h"

#include "impl/twine/permute.h"
#include "impl/twine/sliced.h"

/* Stores each of the first eight bytes four times, ready for a 32-bit broadcast. */
ALWAYS_INLINE void store_spread(uint32_t out[TWINE_SLOTS], vec nibbles)
{
    const vec spread = vec_shuffle(nibbles, vec_ramp8() >> 2);
    memcpy(out, &spread, TWINE_SLOTS * sizeof out[0]);
}

/*
 * Broadcasting a keyed S-box to 64 bytes would take the shuffle unit as long as using it does. So
 * there is one S-box, and an even nibble already carries the round key that it is about to need.
 * An odd nibble sheds the key that it wore in one neighbouring round, and puts on the other's.
 */
static void prepare_tables(void *schedule)
{
    struct twine_schedule *self = schedule;
    for (size_t round = 0; round < TWINE_ROUNDS; round++) {
        vec change = round + 1 < TWINE_ROUNDS ? round_key(self, round + 1) : (vec){0};
        if (round > 0)
            change ^=
                arrange_slots(round_key(self, round - 1), twine_half_shuffle[(round - 1) % 4]);
        store_spread(self->key_changes[round], change);
    }
    store_spread(self->outer_keys[0], round_key(self, 0));
    store_spread(self->outer_keys[1], round_key(self, TWINE_ROUNDS - 1));
}

ALWAYS_INLINE vec xor3(vec a, vec b, vec c)
{
    return (vec)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)c, 0x96);
}

ALWAYS_INLINE void feed(const struct twine_schedule *schedule, size_t round,
                        nibble odd[TWINE_SLOTS], const nibble even[TWINE_SLOTS])
{
    vec substituted[TWINE_SLOTS];

    /* All the shuffles first: in pairs with their XORs, Zen 4 spreads them badly over its units. */
    UNROLLED
    for (size_t slot = 0; slot < TWINE_SLOTS; slot++)
        substituted[slot] = vec_fence(vec_look_up(twine_sbox, even[slot]));
    UNROLLED
    for (size_t slot = 0; slot < TWINE_SLOTS; slot++)
        odd[slot] = vec_fence(xor3(odd[slot], substituted[slot],
                                   (vec)vec_repeat32(schedule->key_changes[round][slot])));
}

ALWAYS_INLINE nibble wear_key(const struct twine_schedule *schedule, size_t round, size_t slot,
                              nibble x)
{
    return x ^ (vec)vec_repeat32(schedule->outer_keys[round > 0][slot]);
}

const struct block_kernel twine_avx512 = {SLICED_KERNEL("avx512", CPU_AVX512, 390)};
const struct block_kernel twine_avx512_short =
    PERMUTE_KERNEL("avx512-short", CPU_AVX512, 150, NULL);
