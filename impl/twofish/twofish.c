/* The list of Twofish kernels, and the scalar ends of the key setup that they all use. */
#include "impl/twofish/twofish.h"

static const struct block_kernel *const kernels[] = {
#if defined(SEINE_X86_64)
    &twofish_avx512,      &twofish_avx2,
    &twofish_bmi2_tables,
#elif defined(SEINE_AARCH64)
    &twofish_neon,
#endif
    &twofish_tables,
/* Tables beat everything below, so those kernels run only when constant time is asked for. */
#if defined(SEINE_X86_64)
    &twofish_ssse3,       &twofish_avx512_serial,
    &twofish_avx2_serial, &twofish_ssse3_serial,
#elif defined(SEINE_AARCH64)
    &twofish_neon_serial,
#endif
    &twofish_portable,    NULL,
};

const struct block_cipher twofish = {"Twofish", TWOFISH_BLOCK, kernels};

/*
 * Multiplies eight key bytes by the RS matrix (4.3). Column j of the matrix is x^(4+j) modulo
 * the code's generator, so Horner's rule needs only the first: 01 A4 02 A4.
 */
static uint32_t reed_solomon(const uint8_t key[8])
{
    uint32_t remainder = 0;
    UNROLLED
    for (int i = 7; i >= 0; i--) {
        const uint32_t top = remainder >> 24 ^ key[i];
        const uint32_t doubled = top << 1 ^ (-(top >> 7) & 0x14d);
        const uint32_t halved = top >> 1 ^ (-(top & 1) & 0x14d >> 1);
        const uint32_t times_a4 = doubled ^ halved;
        remainder = remainder << 8 ^ top ^ times_a4 << 8 ^ doubled << 16 ^ times_a4 << 24;
    }
    return remainder;
}

void twofish_set_sbox_key(struct twofish_schedule *schedule, const uint8_t *key, size_t length)
{
    const size_t words = length / 8;
    schedule->key_words = words;
    for (size_t i = 0; i < words; i++)
        schedule->sbox_key[words - 1 - i] = reed_solomon(key + 8 * i);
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
    self->build_tables(self);
}
