/* The scalar ends of the key setup, which every kernel uses. */
#include "impl/twofish/twofish.h"

/*
 * Multiplies each remainder by x^4 modulo the generator of the Reed-Solomon code (4.3). Column j
 * of the RS matrix is x^(4+j), so Horner's rule needs only the first: 01 A4 02 A4.
 */
ALWAYS_INLINE void reed_solomon_steps(four_words *remainders)
{
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        const four_words top = *remainders >> 24;
        const four_words doubled = top << 1 ^ (-(top >> 7) & 0x14d);
        const four_words halved = top >> 1 ^ (-(top & 1) & 0x14d >> 1);
        const four_words times_a4 = doubled ^ halved;
        *remainders = *remainders << 8 ^ top ^ times_a4 << 8 ^ doubled << 16 ^ times_a4 << 24;
    }
}

void twofish_set_sbox_key(struct twofish_schedule *schedule, const uint8_t *key, size_t length)
{
    const size_t words = length / 8;
    four_words low = {0}, remainders = {0};

    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        low[i] = i < words ? load_le32(key + length - 8 * i - 8) : 0;
        remainders[i] = i < words ? load_le32(key + length - 8 * i - 4) : 0;
    }
    reed_solomon_steps(&remainders);
    remainders ^= low;
    reed_solomon_steps(&remainders);
    memcpy(schedule->sbox_key, &remainders, sizeof remainders);
    schedule->key_words = words;
}

void twofish_set_subkeys(struct twofish_schedule *schedule, const uint32_t h[TWOFISH_SUBKEYS])
{
    for (size_t i = 0; i < TWOFISH_SUBKEYS; i += 2) {
        const uint32_t a = h[i], b = rotl32(h[i + 1], 8);
        schedule->subkeys[i] = a + b;
        schedule->subkeys[i + 1] = rotl32(a + 2 * b, 9);
    }
}

void twofish_prepare_tables(void *schedule)
{
    struct twofish_schedule *self = schedule;
    if (self->build_tables)
        self->build_tables(self);
}
