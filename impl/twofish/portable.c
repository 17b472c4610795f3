/*
 * Constant-time Twofish for any CPU. It computes h from the 4-bit boxes, on two words at once in
 * a uint64_t, with no look-up at all.
 */
#define MOST_WAYS 2
#include "impl/twofish/scalar.h"

static const uint64_t EACH_NIBBLE = 0x1111111111111111;
static const uint64_t EACH_BYTE = 0x0101010101010101;
static const uint64_t EACH_WORD = 0x0000000100000001;

/* Entry `index` of the box that each of the sixteen nibbles meets. Folds to a constant. */
ALWAYS_INLINE uint64_t box_entries(const uint8_t q_choice[4], size_t step, size_t index)
{
    uint64_t entries = 0;
    UNROLLED
    for (size_t byte = 0; byte < 4; byte++) {
        const uint8_t(*t)[16] = twofish_t[q_choice[byte]] + 2 * step;
        entries |= (uint64_t)(t[0][index] << 4 | t[1][index]) << 8 * byte;
    }
    return entries * EACH_WORD;
}

/* Half of q: mixes each byte's nibbles, then selects their box entries one index bit at a time. */
ALWAYS_INLINE uint64_t q_step(const uint8_t q_choice[4], size_t step, uint64_t x)
{
    const uint64_t a = x >> 4 & 0x0f * EACH_BYTE, b = x & 0x0f * EACH_BYTE;
    x = (a ^ b) << 4 | (a ^ (b >> 1 & 0x07 * EACH_BYTE) ^ ((a ^ b) & EACH_BYTE) << 3);

    uint64_t candidates[16];
    UNROLLED
    for (size_t i = 0; i < 16; i++)
        candidates[i] = box_entries(q_choice, step, i);
    UNROLLED
    for (size_t bit = 0; bit < 4; bit++) {
        const uint64_t set = x >> bit & EACH_NIBBLE, mask = (set << 4) - set;
        UNROLLED
        for (size_t i = 0; i < 8U >> bit; i++)
            candidates[i] =
                candidates[2 * i] ^ (mask & (candidates[2 * i] ^ candidates[2 * i + 1]));
    }
    return candidates[0];
}

ALWAYS_INLINE uint64_t q(const uint8_t q_choice[4], uint64_t x)
{
    x = q_step(q_choice, 1, q_step(q_choice, 0, x));
    return (x >> 4 & 0x0f * EACH_BYTE) | (x & 0x0f * EACH_BYTE) << 4;
}

uint64_t twofish_q0(uint64_t bytes)
{
    static const uint8_t all_q0[4] = {0};
    return q(all_q0, bytes);
}

/* h before its MDS matrix. Each half of x is keyed by the same half of the words in `list`. */
static uint64_t keyed_sboxes(uint64_t x, const uint64_t list[4], size_t key_words)
{
    UNROLLED
    for (size_t stage = 4; stage > 0; stage--)
        if (stage <= key_words)
            x = q(twofish_q_choice[stage], x) ^ list[stage - 1];
    return q(twofish_q_choice[0], x);
}

/* Divides each byte by x in the MDS field. */
ALWAYS_INLINE uint64_t halve(uint64_t y)
{
    const uint64_t odd = y & EACH_BYTE;
    return (y ^ odd) >> 1 ^ (((odd << 8) - odd) & 0xb4 * EACH_BYTE);
}

/* The share of byte `column` in the MDS product of each word. */
ALWAYS_INLINE uint64_t mds_column(uint64_t y, size_t column)
{
    /* 5B is 1 + x^-2, and EF is 1 + x^-1 + x^-2. */
    const uint64_t y_5b = y ^ halve(halve(y)), y_ef = y_5b ^ halve(y);
    const uint64_t columns[4][4] = {
        {y, y_5b, y_ef, y_ef},
        {y_ef, y_ef, y_5b, y},
        {y_5b, y_ef, y, y_ef},
        {y_5b, y, y_ef, y_5b},
    };
    uint64_t share = 0;
    UNROLLED
    for (size_t row = 0; row < 4; row++)
        share |= (columns[column][row] >> 8 * column & 0xff * EACH_WORD) << 8 * row;
    return share;
}

static uint64_t h(uint64_t x, const uint64_t list[4], size_t key_words)
{
    const uint64_t y = keyed_sboxes(x, list, key_words);
    return mds_column(y, 0) ^ mds_column(y, 1) ^ mds_column(y, 2) ^ mds_column(y, 3);
}

static void sbox_key_twice(uint64_t list[4], const struct twofish_schedule *schedule)
{
    for (size_t i = 0; i < 4; i++)
        list[i] = (uint64_t)schedule->sbox_key[i] << 32 | schedule->sbox_key[i];
}

/* i * rho in the low word and (i + 1) * rho in the high one. */
static uint64_t two_inputs(size_t i)
{
    return i * EACH_BYTE + (EACH_BYTE << 32);
}

ALWAYS_INLINE void g_pair(const struct twofish_schedule *schedule, uint32_t t[2], uint32_t r0,
                          uint32_t r1)
{
    uint64_t list[4];
    sbox_key_twice(list, schedule);
    const uint64_t both = h((uint64_t)rotl32(r1, 8) << 32 | r0, list, schedule->key_words);
    t[0] = (uint32_t)both;
    t[1] = (uint32_t)(both >> 32);
}

/* Runs only with kernels that need no tables. */
static void set_key(void *schedule, const uint8_t *key, size_t length)
{
    struct twofish_schedule *self = schedule;
    uint64_t even_and_odd_words[4] = {0};
    uint32_t values[TWOFISH_SUBKEYS];

    twofish_set_sbox_key(self, key, length);
    for (size_t i = 0; i < self->key_words; i++)
        even_and_odd_words[i] = load_le64(key + 8 * i);
    for (size_t i = 0; i < TWOFISH_SUBKEYS; i += 2) {
        const uint64_t both = h(two_inputs(i), even_and_odd_words, self->key_words);
        values[i] = (uint32_t)both;
        values[i + 1] = (uint32_t)(both >> 32);
    }
    twofish_set_subkeys(self, values);
}

const struct block_keying twofish_portable_keying = {
    .constant_time = true, .stack = MEDIUM_STACK, .set_key = set_key};

const struct block_kernel twofish_portable = {
    .name = "portable",
    .constant_time = true,
    .cycles = 3000,
    .stack = MEDIUM_STACK,
    SCALAR_CALLS,
    .chain = scalar_chain,
};
