/*
 * Constant-time Twofish for any CPU, one block at a time, with no look-up at all.
 *
 * h takes two words at once, transposed in a uint64_t: byte 2j holds bit j of every low nibble, and
 * byte 2j + 1 that of every high one. Rotations by 16, 32 and 48 then bring each bit the other
 * three of its nibble, so that sixteen 4-bit boxes are one polynomial with 64-bit coefficients.
 */
#define MOST_WAYS 1
#include "impl/twofish/scalar.h"

static const uint64_t EACH_BYTE = 0x0101010101010101;

/* Exchanges the bits under `mask` with those `distance` places higher. */
ALWAYS_INLINE uint64_t exchange(uint64_t x, uint64_t mask, unsigned distance)
{
    const uint64_t difference = (x ^ x >> distance) & mask;
    return opaque64(x ^ difference) ^ difference << distance;
}

/* The transposition is its own inverse. */
ALWAYS_INLINE uint64_t transpose(uint64_t x)
{
    x = exchange(x, 0x00000000cccccccc, 30);
    x = exchange(x, 0x0000aaaa0000aaaa, 15);
    return exchange(x, 0x00f000f000f000f0, 4);
}

ALWAYS_INLINE uint64_t line(const uint64_t c[2], uint64_t x)
{
    return opaque64(c[0] ^ (c[1] & x));
}

/* The polynomial `c`, plus `added`, as a shallow tree. A permutation has no term of degree four. */
ALWAYS_INLINE uint64_t boxes(const uint64_t c[15], uint64_t added, uint64_t x0)
{
    const uint64_t x1 = rotl64(x0, 48), x2 = rotl64(x0, 32), x3 = rotl64(x0, 16);
    const uint64_t low = opaque64(opaque64(c[0] ^ added) ^ (c[1] & x0)) ^ (line(c + 2, x0) & x1);
    const uint64_t by_x2 = line(c + 4, x0) ^ (line(c + 6, x0) & x1);
    const uint64_t by_x3 = line(c + 8, x0) ^ (line(c + 10, x0) & x1);
    const uint64_t by_both = line(c + 12, x0) ^ (c[14] & x1);
    return opaque64(low ^ (by_x2 & x2)) ^ opaque64((by_x3 & x3) ^ (by_both & opaque64(x2 & x3)));
}

/* A stage of h. Each of q's two mixings is a rotation by a byte, and one stray bit. */
ALWAYS_INLINE uint64_t q(size_t stage, uint64_t x, uint64_t key)
{
    const uint64_t(*steps)[15] = twofish_q_polynomials[stage];
    x = boxes(steps[0], 0, opaque64(x ^ rotl64(x, 56)) ^ (x << 48 & 0xffULL << 56));
    return boxes(steps[1], key, opaque64(x ^ rotl64(x, 8)) ^ x << 56);
}

uint64_t twofish_q0(uint64_t bytes)
{
    /* Stage 0 has q0 for the odd bytes, and stage 2 for the even ones. */
    const uint64_t x = transpose(bytes), odd = 0xff00ff00ff00ff00;
    return (transpose(q(0, x, 0)) & odd) | (transpose(q(2, x, 0)) & ~odd);
}

/* Divides each byte by x in the MDS field. Some CPUs multiply in a time that depends on the data.
 */
ALWAYS_INLINE uint32_t halve(uint32_t y)
{
    const uint32_t odd = y & 0x01010101;
    return (y >> 1 & 0x7f7f7f7f) ^ (((uint32_t)opaque64(odd << 8) - odd) & 0xb4b4b4b4);
}

/* 5B is 1 + x^-2 and EF is 1 + x^-1 + x^-2, so a row is all + (efs + (all but its 01) / x) / x. */
ALWAYS_INLINE uint32_t mds(uint32_t y)
{
    const uint32_t next = rotl32(y, 24), opposite = rotl32(y, 16), previous = rotl32(y, 8);
    const uint32_t beside = next ^ previous, all = y ^ opposite ^ beside;
    const uint32_t rest = beside ^ ((opposite & 0x00ff00ff) | (y & 0xff00ff00));
    const uint32_t efs = next ^ (y & 0xff00) ^ (opposite & 0xff0000) ^ (previous & 0xff000000);
    return all ^ halve((uint32_t)opaque64(efs) ^ halve(rest));
}

/* h of both halves of `x`. keys[i] is transposed, and follows stage i. */
ALWAYS_INLINE void h(uint32_t out[2], uint64_t x, const uint64_t keys[5], size_t key_words)
{
    x = transpose(x);
    NOT_UNROLLED
    for (size_t stage = key_words + 1; stage-- > 0;)
        x = q(stage, x, keys[stage]);
    x = transpose(x);
    out[0] = mds((uint32_t)x);
    out[1] = mds((uint32_t)(x >> 32));
}

static void transpose_sbox_key(void *schedule)
{
    struct twofish_schedule *self = schedule;
    self->transposed_key[0] = 0;
    for (size_t i = 0; i < 4; i++)
        self->transposed_key[i + 1] =
            transpose((uint64_t)self->sbox_key[i] << 32 | self->sbox_key[i]);
}

ALWAYS_INLINE void g_pair(const struct twofish_schedule *schedule, uint32_t t[2], uint32_t r0,
                          uint32_t r1)
{
    h(t, (uint64_t)rotl32(r1, 8) << 32 | r0, schedule->transposed_key, schedule->key_words);
}

/* Runs only with kernels that need no S-boxes. */
static void set_key(void *schedule, const uint8_t *key, size_t length)
{
    struct twofish_schedule *self = schedule;
    uint64_t even_and_odd_words[5] = {0};
    uint32_t values[TWOFISH_SUBKEYS];

    twofish_set_sbox_key(self, key, length);
    for (size_t i = 0; i < self->key_words; i++)
        even_and_odd_words[i + 1] = transpose(load_le64(key + 8 * i));
    /* The input is i * rho in the low word and (i + 1) * rho in the high one. */
    for (size_t i = 0; i < TWOFISH_SUBKEYS; i += 2)
        h(values + i, i * EACH_BYTE + (EACH_BYTE << 32), even_and_odd_words, self->key_words);
    twofish_set_subkeys(self, values);
}

const struct block_keying twofish_portable_keying = {
    .constant_time = true, .stack = MEDIUM_STACK, .set_key = set_key};

const struct block_kernel twofish_portable = {
    .name = "portable",
    .constant_time = true,
    .cycles = 3200,
    .stack = MEDIUM_STACK,
    .prepare = transpose_sbox_key,
    SCALAR_CALLS,
    .chain = scalar_chain,
};
